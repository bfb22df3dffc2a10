from tests.loaders.services.mock import services  # noqa: F401
