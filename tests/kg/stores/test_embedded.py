import pytest

from kg.errors import LitbridgeError
from kg.stores import embedded
from kg.workspace import Workspace
from tests.kg.stores.graphs import EVERYTHING, annotation, write

COUNT = "MATCH (d:Document) RETURN count(d) AS n"


@pytest.mark.parametrize(
    ("query", "way_out"),
    [
        ("MATCH (a), (b) WHERE id(a) < id(b) RETURN a", "use the id property"),
        ("MATCH (n) RETURN keys(n)", "use properties"),
        ("MATCH (n) CALL { WITH n RETURN 1 AS one } RETURN one", "use COLLECT"),
        ("MATCH ()-[r]->() MATCH (a)-[r]->() RETURN a", "new name"),
        ("MATCH p = shortestPath((a:Gene)-[*]-(b:Drug)) WHERE length(p) > 1 RETURN p", "ORDER BY"),
        ("MATCH p = ()-->() WHERE all(n IN nodes(p) WHERE (n)-->()) RETURN p", "UNWIND"),
        ("MATCH (a) ((x)-->(y)){1,2} (b) RETURN a", "repeat one relationship"),
        ("RETURN 'L' =~ '[A-C[L]]'", "simpler"),
    ],
)
def test_what_could_differ_from_neo4j_is_refused_with_a_way_out(snapshot, query, way_out):
    with pytest.raises(LitbridgeError, match=way_out):
        embedded.query(snapshot, query)


def test_a_parameter_must_be_json(snapshot):
    with pytest.raises(LitbridgeError, match="JSON"):
        embedded.query(snapshot, "RETURN $x", {"x": object()})


def test_the_store_follows_the_workspace(tmp_path):
    workspace = Workspace(tmp_path / "it's a graph")
    assert embedded.query(write(workspace, [annotation("a", [])]), COUNT) == [{"n": 1}]
    with workspace.writer() as writer:
        writer.remove(["a"])
    assert embedded.query(workspace.snapshot(), COUNT) == [{"n": 0}]


def test_a_query_with_a_time_limit_gives_the_same_rows_and_errors(snapshot):
    assert embedded.query(snapshot, EVERYTHING, timeout=60) == embedded.query(snapshot, EVERYTHING)
    with pytest.raises(LitbridgeError, match="'missing' is not defined"):
        embedded.query(snapshot, "RETURN missing", timeout=60)


def test_a_limit_ends_a_match_that_is_too_large_to_finish(snapshot):
    assert len(embedded.query(snapshot, "MATCH p = (:Drug)-[*12]-() RETURN p LIMIT 3")) == 3


def test_an_empty_graph_has_no_rows(tmp_path):
    assert embedded.query(write(Workspace(tmp_path), []), EVERYTHING) == []
