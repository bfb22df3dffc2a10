"""How well each ranker foresees the links that were made after a cut-off."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TypedDict

import numpy as np
import polars as pl

from kg.discovery.arrays import Flags, Floats, Integers
from kg.discovery.rankers import BASELINES, Ranker
from litbridge.evaluation.discovery.slices import KINDS, Case, Slice

Progress = Callable[[str, int, int | None], None]

_FIRST = 20  # results, for precision and recall
_RESAMPLES = 2000
# Bands of targets by their degree: the lower half, the next 40% and the top tenth.
_BANDS = (0.5, 0.9)


class Estimate(TypedDict):
    """A mean over the starts, and its 95% interval when they are drawn again."""

    value: float
    low: float
    high: float


class RankerScore(TypedDict):
    """`by_degree` is the mean average precision among targets of low, middle and high degree."""

    ranker: str
    map: Estimate
    mrr: float
    precision_at_20: float
    recall_at_20: float
    by_degree: list[float | None]


class LinkScores(TypedDict):
    """For the `starts` that gained `links` of a `kind`. `gain` is learned over `best_baseline`."""

    kind: str
    starts: int
    links: int
    rankers: list[RankerScore]
    best_baseline: str
    gain: Estimate | None


class Report(TypedDict):
    """`candidates` is the mean for a start."""

    cutoff: int
    earlier: int
    later: int
    candidates: int
    scores: list[LinkScores]


def report(cut: Slice, learned: Ranker, starts: int, progress: Progress) -> Report:
    rankers = {"learned": learned, **BASELINES}
    degree = cut.earlier.degree
    bands = np.digitize(degree, np.quantile(degree[cut.earlier.linked], _BANDS), right=True)
    chance = np.random.default_rng(0)
    rows: dict[str, dict[str, list[list[float]]]] = {kind: defaultdict(list) for kind in KINDS}
    links, candidates = dict.fromkeys(KINDS, 0), []
    for done, case in enumerate(cut.cases(starts), 1):
        candidates.append(len(case.candidates))
        ranks = {name: _ranks(ranker, case) for name, ranker in rankers.items()}
        ranks["random"] = chance.permutation(len(case.candidates)) + 1.0
        for kind, gold in case.links.items():
            if gold.any():
                links[kind] += int(gold.sum())
                for name, ranking in ranks.items():
                    rows[kind][name].append(_measures(ranking, case.candidates, gold, bands))
        progress(f"ranking before {cut.cutoff}", done, min(starts, len(cut.starts)))
    return Report(
        cutoff=cut.cutoff,
        earlier=cut.earlier.documents.height,
        later=cut.later.shape[0],
        candidates=round(sum(candidates) / max(len(candidates), 1)),
        scores=[
            _summary(kind, links[kind], {name: np.array(r) for name, r in rows[kind].items()})
            for kind in KINDS
            if links[kind]
        ],
    )


def average_precision(ranks: Floats, hits: Flags, total: int) -> float:
    """Of `total` links, of which those that are not among the ranked count as missed."""
    found = ranks[hits]
    return float((_places(found, found) / _places(found, ranks)).sum() / total) if total else np.nan


def _places(some: Floats, among: Floats) -> Floats:
    """Some ranks, counted among these others alone."""
    ordered = np.sort(among)
    return (ordered.searchsorted(some) + ordered.searchsorted(some, side="right") + 1) / 2


def _ranks(ranker: Ranker, case: Case) -> Floats:
    """In the candidates' order. Tied ones share the mean of their best and worst rank."""
    ranked = ranker.rank(case.outlook, case.candidates)
    rank = pl.struct("score", "tie_break").rle_id().rank()
    return ranked.select("target", rank=rank).sort("target")["rank"].to_numpy()


def _measures(ranks: Floats, candidates: Integers, gold: Flags, bands: Integers) -> list[float]:
    """Average precision, reciprocal rank, early precision and recall, and each band's figure."""
    hits, total = gold[candidates], int(gold.sum())
    early = int((ranks[hits] <= _FIRST).sum())
    values = [
        average_precision(ranks, hits, total),
        1 / ranks[hits].min(initial=np.inf),
        min(early / _FIRST, 1),
        early / total,
    ]
    for band in range(len(_BANDS) + 1):
        within = bands[candidates] == band
        values.append(average_precision(ranks[within], hits[within], (bands[gold] == band).sum()))
    return values


def _summary(kind: str, links: int, rows: Mapping[str, Floats]) -> LinkScores:
    starts = len(rows["learned"])
    # Every ranker gets the same draws, so that their ratio has an interval too.
    draws = np.random.default_rng(0).integers(starts, size=(_RESAMPLES, starts))
    means = {name: table[:, 0].mean() for name, table in rows.items()}
    resampled = {name: table[draws, 0].mean(axis=1) for name, table in rows.items()}
    best = max(BASELINES, key=lambda name: means[name])
    gain = None
    if resampled[best].all():
        gain = _estimate(means["learned"] / means[best], resampled["learned"] / resampled[best])
    rankers = []
    for name, table in rows.items():
        averages = pl.DataFrame(table, orient="row").fill_nan(None).mean().select(pl.all().round(4))
        _, mrr, precision, recall, *by_degree = averages.row(0)
        rankers.append(
            RankerScore(
                ranker=name,
                map=_estimate(means[name], resampled[name]),
                mrr=mrr,
                precision_at_20=precision,
                recall_at_20=recall,
                by_degree=by_degree,
            )
        )
    return LinkScores(
        kind=kind, starts=starts, links=links, rankers=rankers, best_baseline=best, gain=gain
    )


def _estimate(value: float, resampled: Floats) -> Estimate:
    low, high = np.quantile(resampled, [0.025, 0.975]).round(4).tolist()
    return Estimate(value=round(float(value), 4), low=low, high=high)
