from dataclasses import replace

import pytest

from kg.errors import LitbridgeError
from kg.stores.neo4j import Neo4jSettings
from kg.stores.neo4j.reading import query
from kg.stores.neo4j.writing import sync
from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.stores.graphs import (
    CONCEPTS,
    EVERYTHING,
    annotation,
    annotations,
    assert_same_graph,
    relation,
    write,
)

ASPIRIN, _, LIPIDS, RAYNAUD, *_ = CONCEPTS


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "graph")


@pytest.fixture
def as_user(neo4j_admin):
    return lambda cypher, **params: neo4j_admin.execute_query(cypher, params).records


def treats(id, drug=ASPIRIN):
    return annotation(id, [drug, RAYNAUD], [relation("T0", "TREATS", "T1")])


def without(workspace, *ids):
    with workspace.writer() as writer:
        writer.remove(ids)
    return workspace.snapshot()


def test_settings_come_from_the_argument_and_then_the_environment(monkeypatch):
    assert Neo4jSettings.resolve(None) is None
    for name, value in {"URI": "bolt://a", "PASSWORD": "hunter22", "DATABASE": "papers"}.items():
        monkeypatch.setenv(f"NEO4J_{name}", value)
    assert Neo4jSettings.resolve(None) == Neo4jSettings("bolt://a", "neo4j", "hunter22", "papers")
    assert Neo4jSettings.resolve("bolt://b").uri == "bolt://b"
    assert "hunter22" not in repr(Neo4jSettings.resolve(None))


def test_a_password_in_the_uri_is_refused_and_not_repeated():
    with pytest.raises(LitbridgeError, match="NEO4J_PASSWORD") as refusal:
        Neo4jSettings.resolve("bolt://neo4j:hunter22@127.0.0.1")
    assert "hunter22" not in str(refusal.value)


def test_a_malformed_uri_is_named():
    with pytest.raises(LitbridgeError, match="Cannot use Neo4j at nonsense"):
        query(Neo4jSettings("nonsense"), "RETURN 1")


@pytest.mark.neo4j
class TestWithServer:
    def test_a_missing_database_is_named(self, settings):
        with pytest.raises(LitbridgeError, match="absent"):
            query(replace(settings, database="absent"), "RETURN 1")

    def test_a_parameter_too_large_to_send_is_named(self, settings):
        with pytest.raises(LitbridgeError, match=f"{10**20} out of range"):
            query(settings, "RETURN $n", {"n": 10**20})

    def test_a_second_sync_writes_nothing(self, snapshot, settings):
        first = sync(snapshot, settings)
        assert first["written"] == first["nodes"] + first["relationships"]
        assert sync(snapshot, settings) == first | {"written": 0}
        assert_same_graph(snapshot, settings)

    def test_an_addition_writes_only_what_changed(self, workspace, settings):
        sync(write(workspace, annotations()), settings)
        snapshot = write(workspace, [annotation("new", [ASPIRIN])])
        # The document, its mention, and the concept's count of documents.
        assert sync(snapshot, settings)["written"] == 3
        assert_same_graph(snapshot, settings)

    def test_removals_and_revisions_arrive(self, workspace, settings):
        sync(write(workspace, [treats("a"), treats("b", LIPIDS)]), settings)
        write(workspace, [annotation("a", [replace(ASPIRIN, type="chemical")], year=2000)])
        snapshot = without(workspace, "b")
        assert sync(snapshot, settings)["removed"] > 0
        assert_same_graph(snapshot, settings)

    def test_a_correction_writes_only_what_changed(self, workspace, settings):
        sync(write(workspace, [*annotations(), treats("a"), treats("b")]), settings)
        Graph(workspace.path).reject(ASPIRIN.id, "TREATS", RAYNAUD.id, document="b")
        counts = sync(workspace.snapshot(), settings)
        # The edge has less support, and the claim goes with its three relationships.
        assert (counts["written"], counts["removed"]) == (1, 4)
        assert_same_graph(workspace.snapshot(), settings)

    def test_what_a_user_deleted_or_doubled_is_put_right(self, snapshot, settings, as_user):
        sync(snapshot, settings)
        as_user("MATCH (d:Document {id: 'alone'}) DETACH DELETE d")
        as_user("MATCH (a)-[r:BROADER]->(b) CREATE (a)-[s:BROADER]->(b) SET s = properties(r)")
        sync(snapshot, settings)
        assert_same_graph(snapshot, settings)

    def test_another_workspace_is_refused_unless_it_replaces(self, snapshot, workspace, settings):
        sync(snapshot, settings)
        other = write(workspace, [treats("a")])
        with pytest.raises(LitbridgeError, match="--replace"):
            sync(other, settings)
        assert_same_graph(snapshot, settings)
        sync(other, settings, replace=True)
        assert sync(other, settings)["written"] == 0
        assert_same_graph(other, settings)

    def test_a_users_nodes_with_our_labels_and_ids_are_left_alone(
        self, workspace, settings, as_user
    ):
        as_user(
            "CREATE (d:Document {id: 'a', mine: true})"
            "-[:MENTIONS]->(:Concept {id: $id, mine: true})",
            id=ASPIRIN.id,
        )
        before = query(settings, EVERYTHING)
        sync(write(workspace, [treats("a")]), settings, replace=True)
        assert query(settings, "MATCH ({mine: true})-[r]-() RETURN count(DISTINCT r) AS n") == [
            {"n": 1}
        ]
        sync(without(workspace, "a"), settings)
        assert query(settings, EVERYTHING) == before

    def test_a_users_additions_to_our_graph_survive_an_update(self, workspace, settings, as_user):
        sync(write(workspace, [treats("a")]), settings)
        as_user(
            "MATCH (a)-[r:TREATS]->(b) SET a:Starred, r.checked = true CREATE (a)-[:TREATS]->(b)"
        )
        sync(write(workspace, [treats("b")]), settings)
        found = as_user(
            "MATCH (:Starred)-[r:TREATS]->() RETURN r.support, r.checked ORDER BY r.support"
        )
        assert list(map(tuple, found)) == [(2, True), (None, None)]

    def test_a_removed_node_stays_while_a_users_relationship_needs_it(
        self, workspace, settings, as_user
    ):
        sync(write(workspace, [treats("a")]), settings)
        as_user("MATCH (c:Drug) CREATE (:Note)-[:ABOUT]->(c)")
        noted = "MATCH (:Note)-->(c) RETURN c.litbridge_removed, COUNT { (c)--() }"
        assert sync(without(workspace, "a"), settings)["kept"] == 1
        assert list(map(tuple, as_user(noted))) == [(True, 1)]

        assert sync(write(workspace, [annotation("b", [ASPIRIN])]), settings)["kept"] == 0
        assert list(map(tuple, as_user(noted))) == [(None, 2)]

        sync(without(workspace, "b"), settings)
        as_user("MATCH (n:Note) DETACH DELETE n")
        assert sync(workspace.snapshot(), settings)["removed"] == 1
        assert query(settings, EVERYTHING) == []

    def test_synonyms_are_indexed(self, snapshot, settings):
        sync(snapshot, settings)
        search = (
            "CALL db.index.fulltext.queryNodes('litbridge_names', 'acetylsalicylic') YIELD node"
        )
        assert query(settings, f"{search} RETURN node.name AS name") == [{"name": "Aspirin"}]
