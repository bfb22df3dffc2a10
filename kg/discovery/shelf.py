"""The literature for each selection of a graph's documents. The last few used stay in memory."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import polars as pl

from kg import progress
from kg.ask import search
from kg.ask.results import Concept
from kg.discovery.coding import coded, relinked
from kg.discovery.corpus import Corpus
from kg.discovery.keeping import Keeper
from kg.discovery.literature import Literature
from kg.workspace import Snapshot
from kg.workspace.caches import digest

_IN_MEMORY = 4


class Selection(NamedTuple):
    """The documents that give evidence, and the concepts that stand for their descendants."""

    before: int | None = None
    since: int | None = None
    layers: tuple[str, ...] = ()
    reviews: bool = True
    within: str | None = None
    documents: frozenset[str] | None = None
    merged: tuple[tuple[str, str, str], ...] = ()  # id, name, type


def literature_of(snapshot: Snapshot, selection: Selection) -> Literature:
    shelf = snapshot.remember(
        "literatures", lambda: lru_cache(_IN_MEMORY)(partial(_select, snapshot))
    )
    return shelf(selection)


def literature_before(snapshot: Snapshot, year: int | None) -> Literature:
    return literature_of(snapshot, Selection(year))


def _select(snapshot: Snapshot, selection: Selection) -> Literature:
    if selection == Selection():
        return Literature(_corpus(snapshot.named), Keeper(snapshot))
    whole = literature_of(snapshot, Selection())
    wanted = pl.all_horizontal(pl.col("id").is_not_null(), *_conditions(snapshot, selection))
    kept = whole.documents.select(wanted.fill_null(False)).to_series().to_numpy()
    if kept.all() and not selection.merged:
        return whole

    def cut() -> Corpus:
        progress.report("choosing documents")
        corpus = whole.unrejected.among(kept)
        for id, name, type in selection.merged:
            corpus = corpus.merging(Concept(id=id, name=name, type=type))
        return corpus

    keeper = Keeper(snapshot, digest((np.packbits(kept).tobytes(), selection.merged)))
    return Literature(keeper.named.record(Corpus, cut), keeper)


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
