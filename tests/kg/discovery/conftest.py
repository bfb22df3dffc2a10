import pytest

from tests.kg.discovery.asking import graph, random_papers


@pytest.fixture(scope="package")
def tangle(tmp_path_factory):
    return graph(tmp_path_factory.mktemp("graph"), *random_papers())
