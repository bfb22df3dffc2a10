"""The number of `documents` that mention each concept `id`, for those that any does.

`written` counts those that name it themselves, and not just through an indexer's heading.
"""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial

import polars as pl

from kg.ask import scope
from kg.workspace import Snapshot
from kg.workspace.manifest import Shard
from kg.workspace.shards import Shards

_REMEMBERED = 64  # questions, since each reads all the mentions

Count = Callable[[pl.LazyFrame], pl.DataFrame]


def of_all(snapshot: Snapshot) -> pl.DataFrame:
    return _tallied(snapshot, "usage-3", counted, "id")


def of(snapshot: Snapshot, concepts: Iterable[str], before: int | None) -> pl.DataFrame:
    """For these concepts, in the documents from earlier years."""
    if before is None:
        return of_all(snapshot).filter(pl.col("id").is_in(list(concepts)))
    theirs = snapshot.mentions.filter(pl.col("concept").is_in(list(concepts)))
    return counted(scope.within(theirs, scope.listing(snapshot, before)))


def spellings(snapshot: Snapshot) -> pl.DataFrame:
    """Each `text`, its `lower` case and an `id`, with its `uses`: the documents that write it."""
    return _tallied(snapshot, "spellings-2", _spelt, "text", "id", "lower")


def by_name(snapshot: Snapshot, concepts: Collection[str], before: int | None) -> pl.DataFrame:
    """The `spellings` of these concepts, in the documents from earlier years."""
    graph = snapshot.named
    if not concepts or before is None:
        return spellings(graph).filter(pl.col("id").is_in(list(concepts)))
    count = graph.remember("usage by name", lambda: lru_cache(_REMEMBERED)(partial(_named, graph)))
    return count(frozenset(concepts), before)


def counted(mentions: pl.LazyFrame) -> pl.DataFrame:
    return (
        mentions.filter(~pl.col("negated"))
        .group_by("document", id="concept")
        .agg(written=(pl.col("role") != "heading").any())
        .group_by("id")
        .agg(pl.len().cast(pl.Int64).alias("documents"), pl.col("written").cast(pl.Int64).sum())
        .collect()
    )


def _named(graph: Snapshot, concepts: frozenset[str], before: int) -> pl.DataFrame:
    rows = graph.mentions.filter(pl.col("concept").is_in(concepts))
    return _spelt(scope.within(rows, scope.listing(graph, before)))


def _spelt(mentions: pl.LazyFrame) -> pl.DataFrame:
    written = mentions.select("document", "text", id="concept").drop_nulls()
    uses = written.group_by("text", "id").agg(uses=pl.n_unique("document")).collect()
    return uses.select("text", "id", lower=pl.col("text").str.to_lowercase(), uses="uses")


def _tallied(snapshot: Snapshot, name: str, count: Count, *keys: str) -> pl.DataFrame:
    """Counted in the uncorrected graph, and then anew for the concepts that corrections touch."""
    graph = snapshot.named

    def mend() -> pl.DataFrame:
        changed = scope.relinked(graph)
        anew = count(graph.mentions.filter(pl.col("concept").is_in(changed)))
        return pl.concat([whole.filter(~pl.col("id").is_in(changed)), anew])

    whole = graph.extracted.table(name, lambda: _summed(graph.extracted, name, count, keys))
    return graph.remember(f"corrected {name}", mend) if graph.corrections else whole


def _summed(graph: Snapshot, name: str, count: Count, keys: tuple[str, ...]) -> pl.DataFrame:
    """Each shard's counts are kept, so an addition costs little."""

    def count_in(shard: Shard) -> pl.DataFrame:
        return count(Shards(graph.root).scan([shard], "mentions"))

    # With imported claims a paper may lie in several shards, whose counts then do not add up.
    if not graph.shards or any(shard.source for shard in graph.shards):
        return count(graph.mentions)
    parts = graph.shard_tables(f"shard-{name}", count_in, "counting concepts")
    return pl.concat(parts).group_by(keys).sum()
