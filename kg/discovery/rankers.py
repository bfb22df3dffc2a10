"""The rankers. Each scores targets, and weighs the steps and bridges of paths.

A path scores its steps' weights, chained, times the weights of its bridges.
"""

import operator
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from kg.ask import scope
from kg.discovery import baselines
from kg.discovery.arrays import Floats, Integers
from kg.discovery.links import Links
from kg.discovery.literature import Literature, Pairs
from kg.discovery.model import Model, shipped
from kg.discovery.outlook import Outlook
from kg.discovery.relatedness import relatedness

_DIGITS = 6  # significant, in a score


def rounded(score: str) -> pl.Expr:
    """Scores that differ only by the order of a sum are equal."""
    return pl.col(score).cast(pl.Float64).round_sig_figs(_DIGITS)


def _jaccard(links: Links, pairs: Pairs) -> Floats:
    return baselines.jaccard_index(links.literature, pairs)


def _surprise(links: Links, pairs: Pairs) -> Floats:
    return baselines.surprise(links.literature, pairs)


def _related_step(links: Links, pairs: Pairs) -> Floats:
    return relatedness(links.literature, pairs.source, pairs.target)


def _related_target(outlook: Outlook) -> Floats:
    everything = np.arange(outlook.literature.size)
    return relatedness(outlook.literature, np.full_like(everything, outlook.start), everything)


def _any_step(links: Links, pairs: Pairs) -> Floats:
    return np.ones(len(pairs.shared))


def _any_bridge(literature: Literature) -> Floats:
    return np.ones(literature.size)


def _many_neighbours(literature: Literature) -> Floats:
    return literature.degree / literature.size


class Ranker(NamedTuple):
    targets: Callable[[Outlook], Floats]
    step: Callable[[Links, Pairs], Floats]
    bridge: Callable[[Literature], Floats] = _any_bridge
    chain: Callable[[pl.Expr, pl.Expr], pl.Expr] = pl.min_horizontal
    tie_break: Callable[[Outlook], Floats] | None = None
    model: Model | None = None

    def rank(self, outlook: Outlook, targets: Integers) -> pl.DataFrame:
        """Each `target` with its `score` and `tie_break`, best first, and else as given."""
        scores = self.targets(outlook)[targets]
        ties = self.tie_break(outlook)[targets] if self.tie_break else 0.0
        return (
            pl.DataFrame({"target": targets, "score": scores, "tie_break": ties})
            .with_columns(rounded("score"), rounded("tie_break"))
            .sort("score", "tie_break", descending=True, maintain_order=True)
        )


BASELINES = {
    "relatedness": Ranker(_related_target, _related_step),
    "jaccard": Ranker(baselines.jaccard, _jaccard),
    "fisher": Ranker(baselines.skim, _surprise, tie_break=baselines.jaccard),
    "ltc": Ranker(baselines.linking_terms, _jaccard, tie_break=baselines.average_minimum_weight),
    "amw": Ranker(baselines.average_minimum_weight, _jaccard),
    "adamic-adar": Ranker(baselines.adamic_adar, _any_step, baselines.few_neighbours),
    "popularity": Ranker(baselines.popularity, _any_step, _many_neighbours),
}
RANKERS = ("learned", *BASELINES)


def learned(model: Model) -> Ranker:
    return Ranker(model.targets, model.step, model.bridge, operator.mul, model=model)


def ranker_called(name: str) -> Ranker:
    """One of the RANKERS, or the learned one with the weights in a .json file."""
    if name.endswith(".json"):
        return learned(Model.read(Path(name)))
    return BASELINES.get(scope.one_of(RANKERS, name, "ranker")) or learned(shipped())
