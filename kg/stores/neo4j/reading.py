"""Read-only Cypher on the server."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from kg.errors import LitbridgeError
from kg.stores import results
from kg.stores.neo4j.connection import DIGEST, WORKSPACE, Neo4jSettings, connect
from kg.stores.results import READ_ONLY, Json

if TYPE_CHECKING:
    from neo4j import Transaction

# A read transaction stops writes, but not these operators of a plan.
_FORBIDDEN = ("LoadCSV", "AdministrationCommand", "ProcedureCall", "Show", "Terminate")
_ALLOWED = ("ShowIndexes", "ShowConstraints")
_ALLOWED_PROCEDURES = (
    "db.index.fulltext.queryNodes(",
    "db.labels(",
    "db.propertyKeys(",
    "db.relationshipTypes(",
)
_ESCAPE = re.compile(r"\\u+([0-9a-fA-F]{4})")
_PLACE = re.compile(r"\(line (\d+), column (\d+) ")


def query(
    settings: Neo4jSettings,
    cypher: str,
    params: Mapping[str, Any] | None = None,
    *,
    timeout: float | None = None,
    limit: int | None = None,
) -> list[Json]:
    """The query's rows, or at most `limit` of them. `timeout` is in seconds."""
    from neo4j.exceptions import ClientError

    parameters = dict(params or {})
    with connect(settings, writes=False) as session:
        try:
            transaction = session.begin_transaction(timeout=timeout)
            explained = transaction.run(f"EXPLAIN\n{cypher}", parameters).consume()
            if explained.query_type != "r" or not _only_reads(explained.plan):
                raise LitbridgeError(READ_ONLY)
            added = transaction.run("SHOW USER DEFINED FUNCTIONS YIELD name").value()
            refuse_plugins(cypher, added)
            rows = [dict(row) for row in islice(transaction.run(cypher, parameters), limit)]
            ids = _ids_of_ends(transaction, rows)
            transaction.commit()
        except ClientError as error:
            if "TransactionTimedOut" in (error.code or ""):
                raise results.timed_out(timeout) from None
            if place := _PLACE.search(error.message or ""):
                # The line is counted from the EXPLAIN that was put above the query.
                cause = " ".join(place.string[: place.start()].split())
                raise LitbridgeError(
                    f"Neo4j: {cause} (line {int(place[1]) - 1}, column {place[2]})"
                ) from None
            raise
    return [{name: _to_json(value, ids) for name, value in row.items()} for row in rows]


def refuse_plugins(cypher: str, functions: Iterable[str]) -> None:
    """A plug-in's function can fetch a URL or run a query of its own, and no plan shows that."""
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), cypher)
    for plugin in sorted({name.partition(".")[0] for name in functions}):
        if re.search(rf"""{re.escape(plugin)}[^\w'"]""", text, re.IGNORECASE):
            raise LitbridgeError(
                f"A query cannot call {plugin}: a plug-in's functions can reach files and URLs."
            )


def _only_reads(plan: Json | None) -> bool:
    if not plan:
        return False
    operator = plan["operatorType"]
    allowed = (
        plan["args"].get("Details", "").startswith(_ALLOWED_PROCEDURES)
        if operator.startswith("ProcedureCall")
        else operator.startswith(_ALLOWED) or not operator.startswith(_FORBIDDEN)
    )
    return allowed and all(map(_only_reads, plan.get("children", ())))


def _ids_of_ends(transaction: "Transaction", rows: list[Json]) -> Json:
    """The `id` of each returned relationship's nodes, which the server does not send with it."""
    ends = {
        node.element_id
        for found in _relationships(rows)
        for node in found.nodes
        if node is not None
    }
    statement = "MATCH (n) WHERE elementId(n) IN $ends RETURN elementId(n), n.id"
    return dict(transaction.run(statement, ends=list(ends)).values()) if ends else {}


def _relationships(value: Any) -> Iterator[Any]:
    from neo4j.graph import Path, Relationship

    if isinstance(value, Relationship):
        yield value
    elif isinstance(value, dict | list | Path):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _relationships(item)


def _to_json(value: Any, ids: Json) -> Any:
    from neo4j.graph import Node, Path, Relationship

    match value:
        case None | bool() | int() | float() | str():
            return value
        case list():
            return [_to_json(item, ids) for item in value]
        case dict():
            names = sorted(value.keys() - {WORKSPACE, DIGEST})
            return {name: _to_json(value[name], ids) for name in names}
        case Node():
            return results.node(value.labels, _to_json(dict(value), ids))
        case Relationship():
            start, end = (
                _to_json(ids.get(n.element_id), ids) for n in value.nodes if n is not None
            )
            return results.relationship(value.type, start, end, _to_json(dict(value), ids))
        case Path():
            return results.path(_to_json([*value.nodes], ids), _to_json([*value], ids))
    # Dates, durations and points, which only a user's own data or query can hold.
    return str(value)
