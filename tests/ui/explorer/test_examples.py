import pytest

from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.ask.papers import concept, paper
from tests.kg.stores import graphs
from ui.explorer.views.cypher import EXAMPLES

CONCEPT = {"concept": "MESH:D001241"}
KNOWN = [concept("pill", "drug"), concept("ache", "disease")]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    disputed = [
        paper("a", "[pill] <INHIBITS> [B1].", "[B1] <CAUSES> [ache].", concepts=KNOWN),
        paper("b", "[pill] <!INHIBITS> [B1].", concepts=KNOWN),
    ]
    graphs.write(Workspace(folder), [*graphs.annotations(), *disputed])
    return Graph(folder)


@pytest.mark.parametrize("title", EXAMPLES)
def test_a_worked_query_finds_rows(graph, title):
    assert graph.cypher(EXAMPLES[title], CONCEPT)


@pytest.mark.neo4j
def test_neo4j_gives_the_same_rows(graph, request):
    expected = [graph.cypher(query, CONCEPT) for query in EXAMPLES.values()]
    request.getfixturevalue("neo4j_environment")
    graph.sync()
    assert [graph.cypher(query, CONCEPT) for query in EXAMPLES.values()] == expected


@pytest.mark.neo4j
def test_sync_follows_a_correction_and_its_undoing(graph, neo4j_environment):
    query = "MATCH (:Concept {name: 'B1'})-[:CAUSES]->(c) RETURN c.name AS name"
    graph.sync()
    correction = graph.reject("B1", "CAUSES", "ache")
    graph.sync()
    assert graph.cypher(query) == []
    graph.undo(correction["id"])
    graph.sync()
    assert graph.cypher(query) == [{"name": "ache"}]
