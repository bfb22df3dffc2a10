"""What documents state about a concept: typed edges, each with its sentences."""

from typing import cast

import polars as pl

from kg import schema
from kg.ask import scope
from kg.ask.results import Edge, Evidence
from kg.ask.terms import resolve
from kg.stores import projection
from kg.workspace import Snapshot

_TRIPLE = ["subject", "predicate", "object"]
_SENTENCES = 10


def neighbours(
    snapshot: Snapshot,
    term: str,
    *,
    predicate: str | None = None,
    type: str | None = None,
    layer: str | None = None,
    before: int | None = None,
    top: int = 20,
) -> list[Edge]:
    """The edges from and to a concept, best supported first. `type` is that of the other end."""
    end = scope.limit(top)
    centre = resolve(snapshot, term, before=before)["id"]
    claims = snapshot.claims.filter((pl.col("subject") == centre) | (pl.col("object") == centre))
    if predicate is not None:
        wanted = schema.with_narrower(scope.one_of(schema.PREDICATES, predicate, "predicate"))
        claims = claims.filter(pl.col("predicate").is_in(sorted(wanted)))
    if type is not None:
        others = snapshot.concepts.filter(type=scope.one_of(schema.ENTITY_TYPES, type, "type"))
        other = pl.when(subject=centre).then("object").otherwise("subject")
        claims = claims.join(others, left_on=other, right_on="id", how="semi")
    return stated(snapshot, claims, scope.witnesses(snapshot, before, layer), end)


def stated(
    snapshot: Snapshot, claims: pl.LazyFrame, documents: pl.LazyFrame, end: int | None = None
) -> list[Edge]:
    """The edges that these claims make in these documents, best supported first."""
    claims = claims.collect().lazy()
    best = (
        projection.edges(claims, documents)
        .sort(-pl.col("support"), -pl.col("hedged"), -pl.col("confidence"), *_TRIPLE)
        .collect()[:end]
    )
    evidence = (
        claims.filter(~pl.col("negated"))
        .join(best.lazy(), on=_TRIPLE, how="semi")
        .join(documents.select("year", "layer", document="id"), on="document")
        .sort("hedged", -pl.col("confidence"), "document", "sentence")
        .unique([*_TRIPLE, "document"], keep="first", maintain_order=True)
        .with_columns(claim=True)
        .group_by(_TRIPLE)
        .agg(evidence=pl.struct(*Evidence.__annotations__).head(_SENTENCES))
        .collect()
    )
    rows = best.join(evidence, on=_TRIPLE, maintain_order="left").select(*Edge.__annotations__)
    concepts = scope.concepts(snapshot, {*best["subject"], *best["object"]})
    return [
        cast(Edge, row | {"subject": concepts[row["subject"]], "object": concepts[row["object"]]})
        for row in rows.iter_rows(named=True)
    ]
