"""How often each document has each term: a folded word, or a concept's id.

Each shard has an index of its own, so new documents cost only their own indexing.
"""

from collections.abc import Collection
from functools import partial
from itertools import accumulate
from pathlib import Path

import polars as pl

from kg.ask import scope
from kg.vocabulary.names import fold
from kg.workspace import Snapshot
from kg.workspace.manifest import Shard
from kg.workspace.shards import Shards

_ROW_GROUP = 1000  # terms. A query reads one group from each shard, for each of its own.
_NONE = pl.Schema({"term": pl.String(), "row": pl.UInt32(), "count": pl.UInt32()})


class Postings:
    """`documents` has the `row`, `id`, `year`, `layer`, `retracted` and `length` of each."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        index = partial(_index, Shards(snapshot.root))
        self._folders = snapshot.per_shard("search-3", index, "indexing words")
        self.documents, self._rows = snapshot.extracted.remember("searchable", self._number)

    def of(self, terms: Collection[str]) -> pl.DataFrame:
        """The `count` of each `term` in each `row` that has it."""
        # The index knows nothing of corrections, so the concepts that they touch are counted anew.
        stale = set(terms).intersection(scope.relinked(self._snapshot))
        is_wanted = pl.col("term").is_in(set(terms) - stale)
        parts = [
            _counted(_scan(folder / "postings").filter(is_wanted).explode("row")).with_columns(
                row=pl.lit(rows).gather("row")
            )
            for folder, rows in zip(self._folders, self._rows, strict=True)
        ]
        if stale:
            mentions = self._snapshot.mentions.filter(pl.col("concept").is_in(stale))
            parts.append(_counted(_concepts(mentions, self.documents)))
        # A paper lies in several shards if other sources have claims from it.
        found = pl.concat([pl.LazyFrame(schema=_NONE), *parts])
        return found.group_by("term", "row").max().collect()

    def _number(self) -> tuple[pl.DataFrame, list[pl.Series]]:
        """The documents, and for each shard the `row` of each of its own."""
        listed = scope.listing(self._snapshot).with_row_index("row").collect()
        own = pl.collect_all([_scan(folder / "lengths") for folder in self._folders])
        none = listed.clear().select("id", length="row")
        rows = pl.concat([none, *own]).join(listed, on="id", how="left", maintain_order="left")
        starts = accumulate(map(len, own), initial=0)
        return (
            listed.join(rows.group_by("row").agg(pl.max("length")), on="row"),
            [rows["row"].slice(start, len(part)) for start, part in zip(starts, own, strict=False)],
        )


def words(text: pl.Expr) -> pl.Expr:
    # The "s" of a possessive stays with its word, where folding drops it.
    return text.str.normalize("NFKC").str.extract_all(r"\w+(?:['’]s\b)?")


def _index(shards: Shards, shard: Shard, folder: Path) -> None:
    """Write the `row` of each occurrence of each `term`, and the `length` of each document."""
    documents = shards.scan([shard], "documents").select("id", "text").with_row_index("row")
    # What lies between two spaces mostly recurs, and is read only once.
    chunks = documents.select("row", term=pl.col("text").str.split(" ")).explode("term")
    written = (
        _gathered(chunks).with_columns(words(pl.col("term"))).explode("term").drop_nulls().collect()
    )
    folded = pl.Series("term", map(fold, written["term"]), pl.String)
    found = written.with_columns(folded).lazy().explode("row")
    listed = documents.drop("text").collect()
    lengths = listed.lazy().join(found.group_by("row").len("length"), on="row", how="left")
    occurrences = pl.concat([found, _concepts(shards.scan([shard], "mentions"), listed)])
    folder.mkdir()
    lengths.sort("row").select("id", "length").fill_null(0).sink_parquet(folder / "lengths")
    _gathered(occurrences).sort("term").sink_parquet(folder / "postings", row_group_size=_ROW_GROUP)


def _gathered(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    return occurrences.group_by("term").agg("row")


def _concepts(mentions: pl.LazyFrame, documents: pl.DataFrame) -> pl.LazyFrame:
    """Denied mentions are included: a reader who looks for a concept wants those papers too."""
    rows = documents.lazy().select("row", document="id")
    return mentions.join(rows, on="document").select(pl.col("concept").alias("term"), "row")


def _counted(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    return occurrences.group_by("term", "row").len("count")


def _scan(file: Path) -> pl.LazyFrame:
    return pl.scan_parquet(file, glob=False, hive_partitioning=False)
