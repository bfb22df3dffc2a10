"""What each store must do. The `cypher` fixture is first one and then the other."""

import pytest

from kg.errors import LitbridgeError
from kg.stores.results import READ_ONLY


def test_a_match_uses_no_relationship_twice(cypher):
    rows = cypher("MATCH (a:Gene)<-[:MENTIONS]-({id: 'known'})-[:MENTIONS]->(b) RETURN b.name")
    names = ["Aspirin", "Fish Oils", "Platelet Aggregation", "Raynaud Disease"]
    assert sorted(row["b.name"] for row in rows) == names


def test_graph_values_are_plain_json(cypher):
    [row] = cypher("MATCH p = (c {name: 'alone'})<-[r]-(d) RETURN c, r, p")
    concept = {
        "labels": ["Concept", "Tissue"],
        "properties": {
            "id": "litbridge:tissue/alone",
            "name": "alone",
            "type": "tissue",
            "synonyms": [],
            "semantic_types": [],
            "xrefs": [],
            "documents": 1,
            "first_year": 1970,
        },
    }
    mention = {
        "type": "MENTIONS",
        "start": "alone",
        "end": "litbridge:tissue/alone",
        "properties": {"count": 1, "role": "text"},
    }
    assert (row["c"], row["r"]) == (concept, mention)
    assert (row["p"]["nodes"][0], row["p"]["relationships"]) == (concept, [mention])


def test_expressions_follow_neo4j(cypher):
    [row] = cypher("RETURN [1, 2][0], substring('abc', 1), -7 / 2, 1 = '1', 1 IN [null], sum(null)")
    assert list(row.values()) == [1, "bc", -3, False, None, 0]


def test_a_parameter_stays_text(cypher):
    text = "' DETACH DELETE n // \\ $other\n😀"
    assert cypher("RETURN $text AS text", {"text": text}) == [{"text": text}]


def test_rows_are_cut_only_on_request(cypher):
    query = "MATCH (a:Concept)--(b)--(c)--(d:Gene|Drug) RETURN a.id, b.id, c.id, d.id"
    [count] = cypher(query.partition("RETURN")[0] + "RETURN count(*) AS n")
    assert len(cypher(query)) == count["n"] > 2_000
    assert len(cypher(query, limit=7)) == 7


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Note)",
        "MATCH (n) DETACH DELETE n",
        "MATCH (n) SET n.name = 'x' RETURN n",
        "RETURN 1 AS n UNION MERGE (n:Note) RETURN n",
        "MATCH (n) WHERE EXISTS { CREATE (:Note) RETURN 1 } RETURN n",
        "RETURN 1; MATCH (n) DETACH DELETE n",
        "DROP CONSTRAINT litbridge_concept",
        "SHOW USERS",
        "SHOW SETTINGS",
        "CALL dbms.listConfig()",
        "INSTALL no_such_extension",
    ],
)
def test_only_reading_is_allowed(cypher, query):
    with pytest.raises(LitbridgeError) as refusal:
        cypher(query)
    assert "\n" not in str(refusal.value)


def test_files_are_out_of_reach(cypher, tmp_path):
    file = tmp_path / "private.csv"
    file.write_text("secret\n")
    with pytest.raises(LitbridgeError, match=READ_ONLY):
        cypher(f"LOAD CSV FROM '{file.as_uri()}' AS row RETURN row")
    with pytest.raises(LitbridgeError):
        cypher(f"COPY (MATCH (n) RETURN n.id) TO '{file}'")
    assert file.read_text() == "secret\n"


def test_a_long_query_is_stopped(cypher):
    endless = "UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN count(a + b)"
    with pytest.raises(LitbridgeError, match="stopped after 1 s"):
        cypher(endless, timeout=1)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("MATCH (n)\nRETURN n n", "line 2"),
        ("MATCH (n) RETURN missing", "missing"),
        ("RETURN $absent", "absent"),
        ("MATCH (c:Concept) WHERE c.documents / 0 = 1 RETURN c", "zero"),
    ],
)
def test_a_mistake_is_told_in_one_line(cypher, query, cause):
    with pytest.raises(LitbridgeError, match=rf"\A.*{cause}.*\Z"):
        cypher(query)
