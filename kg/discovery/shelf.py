"""The literatures that questions have used, kept in memory and, for a cut-off, on disk."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from kg.ask import search
from kg.ask.results import Concept
from kg.discovery.corpus import corpus_of
from kg.discovery.literature import Arrays, Literature
from kg.workspace import Snapshot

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
    corpus = corpus_of(snapshot)
    wanted = pl.all_horizontal(pl.col("id").is_not_null(), *_conditions(snapshot, selection))
    corpus = corpus.among(corpus.documents.select(wanted.fill_null(False)).to_series().to_numpy())
    for id, name, type in selection.merged:
        corpus = corpus.merging(Concept(id=id, name=name, type=type))
    # Other selections are endless in number, and would fill the disk.
    if selection != Selection(selection.before):
        return Literature(corpus)
    return Literature(corpus, partial(_kept, snapshot.named, f"fit-2-{selection.before}.npz"))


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


def _kept(snapshot: Snapshot, name: str, make: Callable[[], Arrays]) -> Arrays:
    def write(path: Path) -> None:
        np.savez(path, allow_pickle=False, **make())

    with np.load(snapshot.derived(name, write)) as arrays:
        return dict(arrays)
