"""Brings a database up to date with a snapshot. After any interruption, a repeat does the rest."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import polars as pl

from kg.errors import LitbridgeError
from kg.stores.frames import frame
from kg.stores.layout import NODES
from kg.stores.neo4j.comparing import Difference, compare
from kg.stores.neo4j.connection import WORKSPACE, Neo4jSettings, connect
from kg.stores.neo4j.statements import CONSTRAINTS, INDEXES, REMOVED, parameters
from kg.stores.neo4j.turns import WRITING, sole_sync
from kg.stores.parts import Parts
from kg.stores.tables import Tables

if TYPE_CHECKING:
    from neo4j import Session

    from kg.workspace import Snapshot

BATCH = 10_000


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
    workspace, tables = snapshot.identity, Tables(Parts(snapshot).file)
    with sole_sync(settings), connect(settings, writes=True) as session:
        # These are written first and removed last, so any graph leaves some.
        foreign = f"MATCH (n:Concept|Document) WHERE n.{WORKSPACE} <> $workspace RETURN 1 LIMIT 1"
        if not replace and session.run(foreign, workspace=workspace).value():
            raise LitbridgeError(
                f"Neo4j at {settings.uri} holds another litbridge graph: "
                "use --replace to put this one in its place."
            )
        differences = [compare(session, table, workspace) for table in tables.all]
        written = sum(len(each.create) + len(each.update) for each in differences)
        removed = sum(len(each.remove) for each in differences)
        _commit(session, CONSTRAINTS)
        done = 0
        for statement, batch in _batches(differences):
            _commit(session, [statement], parameters(statement, batch, workspace))
            done += len(batch)
            if progress:
                progress(done, written + removed)
        # Filling an index at the end is quicker than keeping it up to date all along.
        _commit(session, INDEXES)
        session.run("CALL db.awaitIndexes(3600)").consume()
        left = f"MATCH (n:{'|'.join(NODES)}) WHERE n.{REMOVED} RETURN count(n)"
        kept = session.run(left).value()[0] if removed else 0
    return {
        "nodes": sum(len(table.rows) for table in tables.nodes),
        "relationships": sum(len(table.rows) for table in tables.links),
        "written": written,
        "removed": removed - kept,
        "kept": kept,
    }


def _batches(differences: list[Difference]) -> Iterator[tuple[str, pl.DataFrame]]:
    """A relationship needs its nodes, and a node can go only after its relationships."""
    for table, statements, create, update, _ in differences:
        for statement, changes in ((statements.update, update), (statements.create, create)):
            # Enough rows at once that each kind among them can fill its batches.
            for some in changes.iter_slices(50 * BATCH):
                rows = some.hstack(frame(table, some["row"].to_numpy()))
                kinds = rows.partition_by(statements.kind) if statements.kind else [rows]
                for alike in kinds:
                    text = statement(alike[statements.kind][0] if statements.kind else None)
                    yield from ((text, batch) for batch in alike.iter_slices(BATCH))
    for each in reversed(differences):
        yield from ((each.statements.remove(), batch) for batch in each.remove.iter_slices(BATCH))


def _commit(
    session: "Session", statements: Iterable[str], values: dict[str, Any] | None = None
) -> None:
    """Not retried, since a commit whose reply was lost would then be made twice."""
    transaction = session.begin_transaction(WRITING)
    for statement in statements:
        transaction.run(statement, values).consume()
    transaction.commit()
