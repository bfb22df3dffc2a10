"""The literature for each selection of a graph's documents. The last few used stay in memory."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import polars as pl

from kg import progress
from kg.ask import search
from kg.ask.results import Concept
from kg.discovery.arrays import Flags
from kg.discovery.coding import coded, relinked
from kg.discovery.corpus import Corpus
from kg.discovery.keeping import Keeper
from kg.discovery.literature import Literature
from kg.discovery.mending import Mended
from kg.workspace import Snapshot
from kg.workspace.caches import digest

_IN_MEMORY = 4
# Fewer documents than this are soon fitted afresh, and more than this share of corrected ones
# would make the old fit stale.
_LARGE, _MOST_CORRECTED = 20_000, 0.05

Merged = tuple[tuple[str, str, str], ...]  # id, name, type


class Selection(NamedTuple):
    """The documents that give evidence, and the concepts that stand for their descendants."""

    before: int | None = None
    since: int | None = None
    layers: tuple[str, ...] = ()
    reviews: bool = True
    within: str | None = None
    documents: frozenset[str] | None = None
    merged: Merged = ()


def literature_of(snapshot: Snapshot, selection: Selection) -> Literature:
    shelf = snapshot.remember(
        "literatures", lambda: lru_cache(_IN_MEMORY)(partial(_select, snapshot))
    )
    return shelf(selection)


def literature_before(snapshot: Snapshot, year: int | None) -> Literature:
    return literature_of(snapshot, Selection(year))


def _select(snapshot: Snapshot, selection: Selection) -> Literature:
    if selection == Selection():
        extracted = partial(literature_of, snapshot.extracted, selection)
        return _literature(_corpus(snapshot.named), Keeper(snapshot), extracted)
    whole = literature_of(snapshot, Selection())
    wanted = pl.all_horizontal(pl.col("id").is_not_null(), *_conditions(snapshot, selection))
    kept = whole.documents.select(wanted.fill_null(False)).to_series().to_numpy()
    return whole if kept.all() and not selection.merged else _part(snapshot, kept, selection.merged)


def _part(snapshot: Snapshot, kept: Flags, merged: Merged) -> Literature:
    def cut() -> Corpus:
        progress.report("choosing documents")
        corpus = literature_of(snapshot, Selection()).unrejected.among(kept)
        for id, name, type in merged:
            corpus = corpus.merging(Concept(id=id, name=name, type=type))
        return corpus

    keeper = Keeper(snapshot, digest((np.packbits(kept).tobytes(), merged)))
    extracted = partial(_part, snapshot.extracted, kept, merged)
    return _literature(keeper.named.record(Corpus, cut), keeper, extracted)


def _literature(corpus: Corpus, keeper: Keeper, extracted: Callable[[], Literature]) -> Literature:
    """Only the corpus's own documents decide how it is made, so that later ones leave no trace."""
    ids, moves = corpus.documents["id"], keeper.snapshot.moves
    corrected = ids.is_in(moves["document"].implode()).arg_true().to_numpy()
    if moves.height and len(ids) >= _LARGE and len(corrected) <= _MOST_CORRECTED * len(ids):
        return Mended(corpus, keeper, extracted, corrected)
    return Literature(corpus, keeper)


def _corpus(snapshot: Snapshot) -> Corpus:
    def read() -> Corpus:
        progress.report("reading the graph")
        if snapshot.corrections:
            return relinked(_corpus(snapshot.extracted), snapshot)
        return coded(snapshot)

    return Keeper(snapshot).record(Corpus, read)


def _conditions(snapshot: Snapshot, selection: Selection) -> list[pl.Expr]:
    conditions = []
    if selection.before is not None:
        conditions.append(pl.col("year") < selection.before)
    if selection.since is not None:
        conditions.append(pl.col("year") >= selection.since)
    if selection.layers:
        conditions.append(pl.col("layer").is_in(selection.layers))
    if not selection.reviews:
        conditions.append(~pl.col("review"))
    if selection.documents is not None:
        conditions.append(pl.col("id").is_in(list(selection.documents)))
    if selection.within is not None:
        hits = search(snapshot, selection.within, top=0, before=selection.before)
        conditions.append(pl.col("id").is_in([hit["id"] for hit in hits]))
    return conditions
