import pytest

from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.stores import graphs
from ui.explorer.views.cypher import EXAMPLES


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    graphs.write(Workspace(folder), graphs.annotations())
    return Graph(folder)


@pytest.mark.parametrize("title", EXAMPLES)
def test_an_example_finds_rows(graph, title):
    assert graph.cypher(EXAMPLES[title])


@pytest.mark.neo4j
def test_neo4j_gives_the_same_rows(graph, request):
    expected = [graph.cypher(query) for query in EXAMPLES.values()]
    request.getfixturevalue("neo4j_environment")
    graph.sync()
    assert [graph.cypher(query) for query in EXAMPLES.values()] == expected
