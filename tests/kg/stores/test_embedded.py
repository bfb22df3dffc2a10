import pytest

from kg.errors import LitbridgeError
from kg.stores import embedded
from kg.stores.embedded import child
from kg.stores.embedded.engine import clauses, streams
from kg.stores.parts import Parts
from kg.stores.tables import Tables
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


def test_a_table_is_read_on_after_newer_versions_have_pushed_its_file_out(tmp_path):
    workspace = Workspace(tmp_path)
    first = write(workspace, [annotation("a", [], year=1999)])
    documents = next(t for t in Tables(Parts(first).file).nodes if t.label == "Document")
    assert documents.column("id").to_list() == ["a"]
    for id in "bc":
        embedded.query(write(workspace, [annotation(id, [])]), COUNT)
    assert documents.column("year").to_list() == [1999]


def test_queries_with_a_time_limit_share_a_process_until_it_dies(tmp_path):
    def count(id):
        snapshot = write(Workspace(tmp_path), [annotation(id, [])])
        return embedded.query(snapshot, COUNT, timeout=60)[0]["n"], *child._idle.values()

    _, process = count("a")
    with pytest.raises(LitbridgeError):
        embedded.query(Workspace(tmp_path).snapshot(), "RETURN", timeout=60)
    assert count("b") == (2, process)
    process.kill()
    process.wait()
    assert count("c")[0] == 3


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


@pytest.mark.parametrize(
    ("query", "way_out"),
    [
        ("MATCH (:Drug)-[*]-(b) RETURN count(DISTINCT b)", "bound its paths"),
        ("MATCH (a), (b), (c), (d) RETURN a.id ORDER BY b.id", "connect its patterns"),
        ("MATCH (a), (b), (c), (d) RETURN a, b, c, d", "add a LIMIT"),
        ("RETURN size(range(1, 100000000))", "at most"),
    ],
)
def test_a_query_that_would_fill_the_memory_is_refused(snapshot, monkeypatch, query, way_out):
    monkeypatch.setattr(streams, "MOST_CELLS", 100_000)
    monkeypatch.setattr(clauses, "MOST_ROWS", 10_000)
    with pytest.raises(LitbridgeError, match=way_out):
        embedded.query(snapshot, query)


def test_a_callers_limit_ends_a_result_that_is_too_large(snapshot):
    assert len(embedded.query(snapshot, "MATCH (a), (b), (c), (d), (e) RETURN a", limit=3)) == 3


def test_shortest_paths_are_the_same_however_soon_trails_are_dropped(snapshot, monkeypatch):
    queries = [
        f"MATCH p = allShortestPaths((:Gene)-[{hop}]-(:Disease)) RETURN p"
        for hop in ("*", "*..2", ":MENTIONS*..4")
    ]

    def answers():
        return [sorted(map(repr, embedded.query(snapshot, query))) for query in queries]

    expected = answers()
    monkeypatch.setattr(streams, "SLICE", 3)
    assert all(expected)
    assert answers() == expected


def test_an_empty_graph_has_no_rows(tmp_path):
    assert embedded.query(write(Workspace(tmp_path), []), EVERYTHING) == []
