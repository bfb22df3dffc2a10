import pytest

from kg.errors import LitbridgeError
from kg.records import Concept
from kg.stores import embedded
from kg.workspace import Workspace
from tests.kg.stores.graphs import annotation, write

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


def test_results_longer_than_a_batch_are_whole(tmp_path):
    concepts = [Concept(f"X:{i}", f"x{i}", "gene") for i in range(2_500)]
    documents = [
        annotation(f"d{i}", [concept, concepts[i - 1]]) for i, concept in enumerate(concepts)
    ]
    rows = embedded.query(
        write(Workspace(tmp_path), documents),
        "MATCH (a:Gene) OPTIONAL MATCH (a)<--(d)-->(b) RETURN a.type, a.id, b.id",
    )
    expected = [(f"X:{i}", f"X:{(i + step) % 2_500}") for i in range(2_500) for step in (1, -1)]
    assert sorted((row["a.id"], row["b.id"]) for row in rows) == sorted(expected)
