"""The names and CURIEs of a graph's concepts, in memory.

The tables are made from the uncorrected graph and then mended, so a correction remakes neither.
"""

from collections.abc import Callable
from functools import cache

import polars as pl

from kg.vocabulary.names import fold
from kg.workspace import Snapshot
from kg.workspace.corrections import Relink
from kg.workspace.manifest import Shard
from kg.workspace.shards import Shards

NAME = pl.Schema({"key": pl.String(), "id": pl.String(), "own": pl.Boolean()})

_NONE = pl.LazyFrame(schema={"spelling": pl.String, "key": pl.String})


def linked(ids: pl.Expr) -> pl.Expr:
    """Whether a vocabulary names the concept, and not just the text that it was found in."""
    return ~ids.str.starts_with("litbridge:")


def names(snapshot: Snapshot) -> pl.DataFrame:
    """Every folded name. `own` marks a vocabulary's name for a concept, as against a synonym."""
    graph, extracted = snapshot.named, snapshot.extracted
    whole = extracted.table("names-2", lambda: _names(extracted.concepts, _folded(extracted)))

    def more() -> pl.DataFrame:
        relinked = [
            (fold(each.name or each.concept.name), each.target.id, False)
            for each in graph.corrections
            if isinstance(each, Relink) and each.target
        ]
        gained = _names(graph.gained.lazy(), _NONE)
        return pl.concat([gained, pl.DataFrame(relinked, NAME, orient="row")])

    return _mended(graph, "names", whole, more)


def curies(snapshot: Snapshot) -> pl.DataFrame:
    """Every id and cross-reference, in lower case. `own` marks an id."""
    graph, extracted = snapshot.named, snapshot.extracted
    whole = extracted.table("curies-1", lambda: _curies(extracted.concepts))
    return _mended(graph, "curies", whole, lambda: _curies(graph.gained.lazy()))


def _mended(
    graph: Snapshot, name: str, whole: pl.DataFrame, more: Callable[[], pl.DataFrame]
) -> pl.DataFrame:
    def mend() -> pl.DataFrame:
        held = pl.col("id").is_in(graph.catalogue["id"].implode())
        return pl.concat([whole, more()]).filter(held)

    return graph.remember(f"corrected {name}", mend) if graph.corrections else whole


def _names(concepts: pl.LazyFrame, folded: pl.LazyFrame) -> pl.DataFrame:
    """`folded` has the `key` of nearly every `spelling`."""
    rows = _spellings(concepts).join(folded, on="spelling", how="left").collect()
    others = rows.filter(pl.col("key").is_null())
    keys = pl.Series("key", map(fold, others["spelling"]), pl.String)
    own = linked(pl.col("id")) & (pl.col("spelling") == pl.col("name"))
    keyed = pl.concat([rows, others.with_columns(keys)]).filter(pl.col("key") != "")
    return keyed.group_by("key", "id").agg(own=own.any())


def _folded(graph: Snapshot) -> pl.LazyFrame:
    """Folding is slow, so it is kept by shard, and new documents cost only their own names."""
    once = cache(fold)

    def of(shard: Shard) -> pl.DataFrame:
        spelt = _spellings(Shards(graph.root).scan([shard], "concepts")).select("spelling")
        rows = spelt.unique().collect()
        return rows.with_columns(pl.Series("key", map(once, rows["spelling"]), pl.String))

    parts = graph.shard_tables("shard-names-2", of, "indexing names")
    return pl.concat([_NONE, *(part.lazy() for part in parts)]).unique("spelling")


def _spellings(concepts: pl.LazyFrame) -> pl.LazyFrame:
    spellings = pl.concat_list("name", "synonyms")
    return concepts.select("id", "name", spelling=spellings).explode("spelling")


def _curies(concepts: pl.LazyFrame) -> pl.DataFrame:
    rows = concepts.select("id", key=pl.concat_list("id", "xrefs")).explode("key").collect()
    return rows.select(pl.col("key").str.to_lowercase(), "id", own=pl.col("key") == pl.col("id"))
