import pytest

from extract.pipeline import Extractor
from kg.records import Document


@pytest.fixture(scope="session")
def extractor():
    return Extractor()


@pytest.fixture(scope="session")
def annotate(extractor):
    return lambda text, **fields: extractor.annotate(Document("test", text, **fields))
