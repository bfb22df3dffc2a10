"""What a graph holds, by year, layer, type and predicate."""

from collections.abc import Collection
from typing import cast

import polars as pl

from kg.ask import scope, usage
from kg.ask.results import Overview, Suggestion, YearCount
from kg.workspace import Snapshot


def overview(snapshot: Snapshot) -> Overview:
    documents = scope.listing(snapshot).select("year", "layer").collect()
    years = documents.drop_nulls().group_by("year", "layer").len("documents").sort("year", "layer")
    predicates = _tally(snapshot.claims, "predicate")
    return Overview(
        documents=documents.height,
        concepts=snapshot.catalogue.height,
        claims=sum(predicates.values()),
        events=snapshot.events.select(pl.len()).collect().item(),
        undated=documents["year"].null_count(),
        years=cast(list[YearCount], years.to_dicts()),
        layers=_tally(documents.lazy(), "layer"),
        types=_tally(snapshot.catalogue.lazy(), "type"),
        predicates=predicates,
    )


def commonest(snapshot: Snapshot, documents: Collection[str] | None, top: int) -> list[Suggestion]:
    """What is mostly an indexer's heading comes last, since few sentences state anything of it."""
    if documents is None:
        counts = usage.of_all(snapshot)
    else:
        counts = usage.counted(scope.of_documents(snapshot.mentions, documents))
    topics = snapshot.catalogue.filter(~pl.col("type").is_in(scope.STUDIED))
    is_heading = 2 * pl.col("written") < pl.col("documents")
    ranked = topics.lazy().join(counts.lazy(), on="id").sort(is_heading, -pl.col("documents"), "id")
    best = ranked.slice(0, scope.limit(top)).drop("written").collect()
    return cast(list[Suggestion], best.to_dicts())


def _tally(rows: pl.LazyFrame, column: str) -> dict[str, int]:
    counts = rows.group_by(column).len().sort("len", column, descending=[True, False])
    return dict(counts.collect().rows())
