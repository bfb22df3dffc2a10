"""Writes a snapshot's graph as one Parquet file for each of the embedded store's tables."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from kg.stores.embedded.tables import NODE_TABLES, RELATIONSHIP_TABLES, TYPE_COLUMN
from kg.stores.projection import Projection


def export(graph: Projection, folder: Path) -> None:
    for name, frame in _tables(graph):
        if len(rows := frame.collect()):
            rows.write_parquet(folder / f"{name}.parquet")


def _tables(graph: Projection) -> Iterator[tuple[str, pl.LazyFrame]]:
    """Each in the order of its key, so that the same graph gives its rows in the same order."""
    for label in NODE_TABLES:
        yield label, graph.nodes[label].sort("id")
    for table in RELATIONSHIP_TABLES:
        parts = [graph.relationships[link] for link in table.links]
        if len(parts) > 1:
            typed = zip(parts, table.labels, strict=True)
            parts = [part.with_columns(pl.lit(name).alias(TYPE_COLUMN)) for part, name in typed]
        yield table.name, pl.concat(parts).sort(pl.col(f"^(start|end|role|{TYPE_COLUMN})$"))
