"""The project's own tables. Each file says what its columns are."""

from importlib.resources import files


def rows(name: str) -> list[list[str]]:
    """A table's tab-separated rows, less comments."""
    lines = (files(__name__) / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
