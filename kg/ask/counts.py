"""What a graph holds, by year, layer, type and predicate."""

from typing import cast

import polars as pl

from kg.ask.results import Overview, YearCount
from kg.workspace import Snapshot


def overview(snapshot: Snapshot) -> Overview:
    documents = snapshot.documents.select("year", "layer").collect()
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


def _tally(rows: pl.LazyFrame, column: str) -> dict[str, int]:
    counts = rows.group_by(column).len().sort("len", column, descending=[True, False])
    return dict(counts.collect().rows())
