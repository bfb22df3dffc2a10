"""The rankers. Each weighs a step, weighs a bridge, and scores a target from the paths to it.

A path scores its steps' weights, chained, times the weights of its bridges.
"""

import operator
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from kg.discovery.literature import Floats, Literature, Pairs

# Below 1e-323, a probability is 0 in floating point.
_MOST_SURPRISE = 323
# These mostly say in whom or where a study was done, and seldom how one thing acts on another.
_SETTINGS = ("species", "population", "tissue", "body_part")


def _jaccard(literature: Literature, pairs: Pairs) -> Floats:
    either = literature.frequency[pairs.source] + literature.frequency[pairs.target] - pairs.shared
    return pairs.shared / either


def _root_jaccard(literature: Literature, pairs: Pairs) -> Floats:
    """The root of the index of weighted documents, so that two steps give a geometric mean.

    The lesser index would ignore one side, always the same if one end has far more documents.
    """
    return np.sqrt(_jaccard(literature, pairs) * literature.weighted(pairs) / pairs.shared)


def _relatedness(literature: Literature, pairs: Pairs) -> Floats:
    return literature.relatedness(pairs.source, pairs.target)


def _fisher(literature: Literature, pairs: Pairs) -> Floats:
    """-log10 of the one-sided p of Fisher's exact test."""
    from scipy.stats import hypergeom

    counts = literature.frequency
    tables = pl.DataFrame(
        {"xy": pairs.shared, "x": counts[pairs.source], "y": counts[pairs.target]}
    )
    # The test is slow, and most pairs have the same small counts as others.
    distinct = tables.unique()
    xy, x, y = distinct.to_numpy().T
    p = hypergeom.sf(xy - 1, literature.documents.height, x, y).clip(10.0**-_MOST_SURPRISE, 1)
    tested = distinct.with_columns(surprise=np.abs(np.log10(p)))
    return tables.join(tested, on=tables.columns, maintain_order="left")["surprise"].to_numpy()


def _any_step(literature: Literature, pairs: Pairs) -> Floats:
    return np.ones(len(pairs.shared))


def _any_bridge(literature: Literature) -> Floats:
    return np.ones(literature.concepts.height)


def _telling(literature: Literature) -> Floats:
    mechanism = pl.when(pl.col("type").is_in(_SETTINGS)).then(0.5).otherwise(1)
    weight = pl.col("specificity") * pl.col("prominence") * mechanism
    return literature.concepts.select(weight).to_series().to_numpy()


def _few_neighbours(literature: Literature) -> Floats:
    return np.asarray(1 / np.log(literature.degree.clip(min=2)))


def _many_neighbours(literature: Literature) -> Floats:
    return literature.degree / literature.concepts.height


class Ranker(NamedTuple):
    """`target` may use a target's number of `paths`, their `total` score, its `relatedness` to
    the start, its `specificity` and its `degree`."""

    step: Callable[[Literature, Pairs], Floats]
    bridge: Callable[[Literature], Floats]
    target: pl.Expr
    chain: Callable[[pl.Expr, pl.Expr], pl.Expr] = pl.min_horizontal


RANKERS = {
    "jaccard": Ranker(
        _root_jaccard, _telling, pl.col("total") * pl.col("specificity"), operator.mul
    ),
    "relatedness": Ranker(_relatedness, _any_bridge, pl.col("relatedness")),
    "fisher": Ranker(_fisher, _any_bridge, pl.col("total")),
    "ltc": Ranker(_jaccard, _any_bridge, pl.col("paths")),
    "amw": Ranker(_jaccard, _any_bridge, pl.col("total") / pl.col("paths")),
    "adamic-adar": Ranker(_any_step, _few_neighbours, pl.col("total")),
    "popularity": Ranker(_any_step, _many_neighbours, pl.col("degree")),
}
