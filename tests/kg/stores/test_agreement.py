"""The embedded store gives Neo4j's rows, for the manual's cookbook and for harder queries."""

import json
import random
import re
from pathlib import Path

import pytest

from kg.stores import embedded
from kg.stores.embedded.engine import codes, streams
from kg.stores.neo4j import reading
from tests.kg.stores.graphs import CONCEPTS

LINES = Path(__file__).with_name("queries.cypher").read_text(encoding="utf-8").splitlines()
QUERIES = [line for line in LINES if line and not line.startswith("//")]
MANUAL = (Path(__file__).parents[3] / "docs" / "cypher.md").read_text(encoding="utf-8")
QUERIES += re.findall(r"```cypher\n(.*?)```", MANUAL, re.DOTALL)
PARAMS = {
    "name": "Fish Oils",
    "years": [1985, 1999],
    "n": 3,
    "odd": CONCEPTS[-1].name,
    "map": {"a": [1.5]},
    "nothing": None,
}


@pytest.fixture(scope="module")
def ask_embedded(snapshot):
    return lambda query: embedded.query(snapshot, query, PARAMS)


def comparable(query, rows):
    """As text, in which 1 is not 1.0, with floats rounded, since sums depend on their order."""
    rounded = json.loads(json.dumps(rows), parse_float=lambda text: round(float(text), 9))
    lines = [json.dumps(row) for row in rounded]
    return (
        lines if "ORDER BY" in query.rpartition("RETURN")[2].rpartition("}")[2] else sorted(lines)
    )


@pytest.mark.parametrize("query", QUERIES)
def test_the_answer_is_the_same_however_the_rows_are_sliced(ask_embedded, query, monkeypatch):
    whole = comparable(query, ask_embedded(query))
    for module in (codes, streams):
        monkeypatch.setattr(module, "SLICE", 40)
    assert comparable(query, ask_embedded(query)) == whole != []


@pytest.mark.neo4j
@pytest.mark.parametrize("query", QUERIES)
def test_written_queries_agree(ask_embedded, server, query):
    expected = reading.query(server, query, PARAMS)
    assert comparable(query, ask_embedded(query)) == comparable(query, expected)


def random_query(chance):
    """Up to three hops, in one or more clauses, with random labels, conditions and columns."""
    pick = chance.choice
    nodes, links = ["a"], []

    def node(name):
        return f"({name}{pick([''] * 6 + [':Concept', ':Drug|Disease', ':Document|Claim'])})"

    query = f"MATCH {node('a')}"
    for link, new in list(zip("rst", "bcd", strict=True))[: pick([1, 2, 2, 3])]:
        start = pick(nodes)
        if links:
            query += pick([", ", ", ", " MATCH ", " OPTIONAL MATCH "]) + f"({start})"
        end = pick([new, new, new, pick(nodes)])
        types = pick(["", "", ":MENTIONS", ":TREATS|INHIBITS|STIMULATES", ":BROADER|ARGUMENT"])
        length = pick(["", "", "", "*0..1", "*1..2"]) if types else ""
        left, right = pick([("-", "->"), ("<-", "-"), ("-", "-")])
        query += f"{left}[{'' if length else link}{types}{length}]{right}{node(end)}"
        nodes.append(end)
        links.append("" if length else link)
    x, y = pick(nodes), pick(nodes)
    tests = ["true", f"{x} <> {y}", f"{x}.year IS NULL", f"'Review' IN {x}.publication_types"]
    tests += [f"{x}.id < 'N'", f"NOT ({x})-[:TREATS]-({y})", f"{x}.type = {y}.type"]
    columns = ["count(*)", f"{x}.type, count(DISTINCT {y})", f"{x}.id, sum({y}.documents)"]
    columns += [f"DISTINCT {x}.synonyms, {y}.year", f"labels({x}), {y}.id, count({x})"]
    for link in filter(None, links):
        tests += [f"{link}.support > 0", f"coalesce({link}.role, 'text') = 'text'"]
        columns += [f"type({link}), {x}.hedged, count(DISTINCT {link})", f"DISTINCT {link}"]
    # A wrong row is most easily seen if everything is returned.
    everything = [f"{name}.id" for name in dict.fromkeys(nodes)]
    everything += [f"[{link}.support, {link}.first_year, {link}.role]" for link in links if link]
    columns += [", ".join(everything)] * len(columns)
    return f"{query} WHERE {pick(tests)} AND {pick(tests)} RETURN {pick(columns)}"


@pytest.mark.neo4j
@pytest.mark.parametrize("seed", range(100))
def test_random_patterns_agree(ask_embedded, server, seed):
    query = random_query(random.Random(seed))
    assert comparable(query, ask_embedded(query)) == comparable(query, reading.query(server, query))
