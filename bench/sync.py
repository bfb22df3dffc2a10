"""`sync` beside bare batched CREATEs, on the empty Neo4j database that NEO4J_URI names."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars as pl
from neo4j import Session

from bench import papers
from bench.costs import Cost, call
from bench.figures import Figure, rounded
from kg.stores.frames import project
from kg.stores.layout import NODES, TYPE_LABELS
from kg.stores.neo4j.connection import Neo4jSettings, connect
from kg.stores.neo4j.writing import BATCH
from kg.workspace import Workspace
from litbridge import Graph

# Drawn from a larger graph, so that the part takes two minutes or so.
_DOCUMENTS = 3000
_ADDED = 30

Batch = tuple[str, list[dict[str, Any]]]


def measure(graph: Path) -> Iterator[Figure]:
    if not (settings := Neo4jSettings.resolve(None)):
        raise RuntimeError("NEO4J_URI names no server")
    with connect(settings, writes=True) as session:
        if session.run("MATCH (n) RETURN 1 LIMIT 1").value() or _indexes(session):
            raise RuntimeError("the database must have no nodes, indexes or constraints")
        _cut_down(graph)
        batches = list(_bare_batches(graph))
        # The first round warms up the server's compiler.
        for is_last in (False, True):
            with _emptied_after(session):
                bare = call(_create, session, batches).checked()
            shutil.rmtree(graph / "derived", ignore_errors=True)
            with _emptied_after(session):
                full, counts = _sync(graph)
                if is_last:
                    yield _rate(full, bare, counts)
                    yield from _changes(graph, full)


def _rate(full: Cost, bare: Cost, counts: dict[str, int]) -> Figure:
    ours, theirs = (rounded(counts["written"] / cost.seconds) for cost in (full, bare))
    beside = (
        f"{ours} against {theirs} elements a second; "
        f"{counts['nodes']:,} nodes, {counts['relationships']:,} relationships"
    )
    return Figure(
        "sync / bare CREATEs", 100 * bare.seconds / full.seconds, "%", beside, at_least=80
    )


def _changes(graph: Path, full: Cost) -> Iterator[Figure]:
    def figure(change: str) -> Figure:
        cost, counts = _sync(graph)
        sent = f"{counts['written']:,} written, {counts['removed']:,} removed"
        beside = f"{sent}; a full sync takes {rounded(full.seconds)} s"
        return Figure(f"sync after {change}", cost.seconds, "s", beside)

    yield figure("no change")
    papers.add_copies(graph, _ADDED).checked()
    yield figure(f"adding {_ADDED} papers")
    claims = Workspace(graph).snapshot().claims.filter(~pl.col("negated"))
    first = claims.select("id", "subject", "predicate", "object", "document").sort("id").head(1)
    for _, *triple, document in first.collect().rows():
        Graph(graph).reject(*triple, document=document)
        yield figure("rejecting a claim")


def _sync(graph: Path) -> tuple[Cost, dict[str, int]]:
    counts: dict[str, int] = {}
    return call(lambda: counts.update(Graph(graph).sync())).checked(), counts


def _cut_down(graph: Path) -> None:
    ids = Workspace(graph).snapshot().documents.select("id").collect()["id"].sort()
    with Workspace(graph).writer() as writer:
        writer.remove(ids.shuffle(seed=0)[_DOCUMENTS:])
        writer.merge()


def _bare_batches(graph: Path) -> Iterator[Batch]:
    """The same labels and properties, made ready before the clock starts."""
    nodes, relationships = project(Workspace(graph).snapshot())
    statements = {
        f"CREATE (x:{label}) SET x = row": nodes[label] for label in NODES.keys() - {"Concept"}
    }
    for type, label in TYPE_LABELS.items():
        statements[f"CREATE (x:Concept:{label}) SET x = row"] = nodes["Concept"].filter(type=type)
    for link, rows in relationships.items():
        names = rows.drop("start", "end").collect_schema().names()
        statements[
            f"MATCH (a:{link.start} {{id: row.start}}) MATCH (b:{link.end} {{id: row.end}}) "
            f"CREATE (a)-[:{link.type} {{{', '.join(f'{n}: row.{n}' for n in names)}}}]->(b)"
        ] = rows
    for statement, rows in statements.items():
        for batch in rows.collect().iter_slices(BATCH):
            yield f"UNWIND $rows AS row {statement}", batch.to_dicts()


def _create(session: Session, batches: list[Batch]) -> None:
    """With one unique index for each label, the least that finding a relationship's ends needs."""
    for label in NODES:
        session.run(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.id IS UNIQUE").consume()
    for statement, rows in batches:
        session.run(statement, rows=rows).consume()


def _indexes(session: Session) -> list[list[Any]]:
    listing = "SHOW INDEXES YIELD name, type, owningConstraint WHERE type <> 'LOOKUP'"
    return session.run(f"{listing} RETURN name, owningConstraint").values()


@contextmanager
def _emptied_after(session: Session) -> Iterator[None]:
    try:
        yield
    finally:
        for name, constraint in _indexes(session):
            session.run(f"DROP {'CONSTRAINT' if constraint else 'INDEX'} `{name}`").consume()
        ours = f"(n:{'|'.join(NODES)})"
        for pattern, element in ((f"{ours}-[r]->()", "r"), (ours, "n")):
            deletion = f"CALL ({element}) {{ DELETE {element} }} IN TRANSACTIONS OF {BATCH} ROWS"
            session.run(f"MATCH {pattern} {deletion}").consume()
