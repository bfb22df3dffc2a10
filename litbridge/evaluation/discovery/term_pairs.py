"""Relatedness against people's judgements of pairs of terms, such as UMNSRS and MayoSRS."""

import csv
from pathlib import Path
from typing import TypedDict

import numpy as np
from scipy.stats import spearmanr

from kg.ask import terms
from kg.discovery.relatedness import relatedness
from kg.discovery.shelf import literature_before
from kg.workspace import Snapshot
from loaders.opening import opened


class Agreement(TypedDict):
    """`covered` of the `pairs` have both terms in the graph, and only they are ranked."""

    file: str
    pairs: int
    covered: int
    spearman: float | None


def agreement(snapshot: Snapshot, path: Path) -> Agreement:
    """The file has a header, then two terms and a score on each line, parted by tabs."""
    with opened(path) as file:
        _, *rows = filter(None, csv.reader(file.lines(), delimiter="\t"))
        judged = [(first, second, float(score)) for first, second, score in rows]
    literature = literature_before(snapshot, None)
    ids = terms.meanings(snapshot, {term for row in judged for term in row[:2]}, None)
    numbers = {term: n for term, id in ids.items() if (n := literature.number(id)) is not None}
    held = [(numbers[x], numbers[y], s) for x, y, s in judged if x in numbers and y in numbers]
    spearman = None
    if len(held) > 2:
        xs, ys, scores = map(np.array, zip(*held, strict=True))
        rho = spearmanr(relatedness(literature, xs, ys), scores).statistic
        spearman = None if np.isnan(rho) else round(float(rho), 3)
    return Agreement(file=str(path), pairs=len(judged), covered=len(held), spearman=spearman)
