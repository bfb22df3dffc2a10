"""Writes a layer. Rows wait in Arrow's memory, so that millions of them fit."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import marisa_trie
import numpy as np
import polars as pl

from kg.records import Concept
from kg.vocabulary.layer import CONCEPTS, NAMES, SENSES, rows_of
from kg.vocabulary.table import row_key, write_table

T = TypeVar("T")

_ROW = pl.Schema({"order": pl.String(), "row": pl.String()})
_POSTING = pl.Schema(
    {
        "order": pl.String(),
        "key": pl.String(),
        "place": pl.UInt32(),
        "doubtful": pl.Boolean(),
        "rank": pl.Int32(),
    }
)


class Posting(NamedTuple):
    """A sense as it is stored: `place` is the name's position among the concept's names.

    Of the concepts that share a name, the one with the lowest `rank` is its first sense.
    """

    key: str
    place: int
    doubtful: bool
    rank: int


Entry = tuple[Concept, Sequence[Posting]]


def write_layer(folder: Path, entries: Iterable[Entry], compression: int) -> None:
    """`compression` is Zstandard's level."""
    rows, postings = pl.DataFrame(schema=_ROW), pl.DataFrame(schema=_POSTING)
    for batch in batches(entries):
        lines = [(row_key(row), row) for concept, _ in batch for row in rows_of(concept)]
        senses = [(row_key(concept.id), *p) for concept, own in batch for p in own if p.key]
        rows.vstack(pl.DataFrame(lines, _ROW, orient="row"), in_place=True)
        postings.vstack(pl.DataFrame(senses, _POSTING, orient="row"), in_place=True)
    rows = rows.sort("order")
    write_table(folder / CONCEPTS, rows["row"], compression)
    postings = postings.with_columns(order=rows["order"].search_sorted(postings["order"]))
    del rows
    names = marisa_trie.Trie(iter(postings["key"]), num_tries=5, cache_size=marisa_trie.TINY_CACHE)
    names.save(str(folder / NAMES))
    numbers = np.fromiter(map(names.key_id, postings["key"]), np.uint32)
    postings = postings.with_columns(key=numbers).sort("key", "doubtful", "rank", "order")
    np.savez_compressed(
        folder / SENSES,
        counts=np.bincount(numbers).astype(np.uint32),
        rows=postings["order"].to_numpy(),
        places=postings["place"].to_numpy(),
        doubtful=postings["doubtful"].to_numpy(),
    )


def batches(items: Iterable[T], size: int = 20_000) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
