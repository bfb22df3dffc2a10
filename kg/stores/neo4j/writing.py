"""Brings a database up to date with a snapshot.

Each element carries a digest of what was written, and the difference is worked out from the
database itself. So there is no record of progress to go wrong: after an interruption, or a user's
deletion, the same command writes what is missing.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from kg.errors import LitbridgeError
from kg.stores.layout import NODES
from kg.stores.neo4j.connection import DIGEST, WORKSPACE, Neo4jSettings, connect
from kg.stores.neo4j.tables import REMOVED, SCHEMA, Table, node_table, relationship_table
from kg.stores.projection import project

if TYPE_CHECKING:
    from neo4j import Session

    from kg.workspace import Snapshot

_BATCH = 10_000


class _Change(NamedTuple):
    table: Table
    size: int
    create: pl.DataFrame
    update: pl.DataFrame
    remove: pl.DataFrame


def sync(
    snapshot: "Snapshot",
    settings: Neo4jSettings,
    *,
    replace: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, int]:
    """Counts the graph's `nodes` and `relationships`, and the elements `written` and `removed`.

    `kept` counts nodes that the workspace no longer holds but a user's relationship does.
    `progress` is told how many of how many changes are done.
    """
    workspace = snapshot.identity
    with connect(settings, writes=True) as session:
        if not replace and _count_nodes(session, f"n.{WORKSPACE} <> $workspace", workspace):
            raise LitbridgeError(
                f"Neo4j at {settings.uri} holds another litbridge graph: "
                "use --replace to put this one in its place."
            )
        for statement in SCHEMA:
            session.run(statement).consume()
        session.run("CALL db.awaitIndexes(3600)").consume()

        graph = project(snapshot)
        nodes = [
            _change(session, node_table(label), rows, workspace)
            for label, rows in graph.nodes.items()
        ]
        types = session.run("CALL db.relationshipTypes()").value()
        links = [
            _change(session, relationship_table(link), rows, workspace)
            for link, rows in graph.relationships.items()
            # Most predicates are in neither the database nor the graph.
            if link.type in types or len(rows.head(1).collect())
        ]
        # A relationship needs its nodes, and a node can go only after its relationships.
        writes = [
            step
            for change in nodes + links
            for step in ((change.table.update, change.update), (change.table.create, change.create))
        ]
        removals = [(change.table.remove, change.remove) for change in links + nodes]
        done, total = 0, sum(len(rows) for _, rows in writes + removals)
        for statement, rows in writes + removals:
            for batch in rows.iter_slices(_BATCH):
                # Not retried, since a commit whose reply was lost would then be made twice.
                session.run(
                    f"UNWIND $rows AS row {statement}", rows=batch.to_dicts(), workspace=workspace
                ).consume()
                done += len(batch)
                if progress:
                    progress(done, total)
        kept = _count_nodes(session, f"n.{WORKSPACE} = $workspace AND n.{REMOVED}", workspace)
    return {
        "nodes": sum(change.size for change in nodes),
        "relationships": sum(change.size for change in links),
        "written": sum(len(rows) for _, rows in writes),
        "removed": sum(len(rows) for _, rows in removals) - kept,
        "kept": kept,
    }


def _count_nodes(session: "Session", condition: str, workspace: str) -> int:
    statement = f"MATCH (n:{'|'.join(NODES)}) WHERE {condition} RETURN count(n)"
    return int(session.run(statement, workspace=workspace).single(strict=True).value())


def _change(session: "Session", table: Table, rows: pl.LazyFrame, workspace: str) -> _Change:
    # If polars ever hashes differently, everything is written once more, and that is all.
    digest = (pl.struct(pl.all()).struct.json_encode() + workspace).hash().reinterpret(signed=True)
    wanted = rows.with_columns(digest=digest).collect()
    # In lists, which the driver reads far faster than as many rows.
    lists = session.run(f"{table.match} RETURN x.{DIGEST} % 256, collect(x.{DIGEST})")
    held = pl.concat([pl.Series(dtype=pl.Int64), *(pl.Series(row[1]) for row in lists)])
    # An element is there twice if two syncs ran at once.
    is_current = held.is_in(wanted["digest"].implode()) & held.is_unique()
    missing = wanted.filter(~pl.col("digest").is_in(held.filter(is_current).implode()))
    stale = _elements(session, table, held.filter(~is_current).unique().to_list())
    key = list(table.key)
    update = missing.join(stale.unique(key, keep="first"), on=key)
    return _Change(
        table,
        len(wanted),
        create=missing.join(stale, on=key, how="anti").sort(key),
        update=update,
        remove=stale.join(update, on="element", how="anti").select("element"),
    )


def _elements(session: "Session", table: Table, digests: list[int]) -> pl.DataFrame:
    """The key and the element id of those with these digests."""
    columns = {**table.key, "element": "elementId(x)"}
    statement = f"{table.match} AND x.{DIGEST} IN $digests RETURN {', '.join(columns.values())}"
    rows = session.run(statement, digests=digests).values() if digests else []
    return pl.DataFrame(rows, schema=dict.fromkeys(columns, pl.String), orient="row")
