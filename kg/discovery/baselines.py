"""The published rankers, in their plain form. Each scores every concept as a target."""

from collections.abc import Callable

import numpy as np
import polars as pl

from kg.discovery.arrays import Floats, Integers, kept
from kg.discovery.literature import Literature, Pairs
from kg.discovery.outlook import Outlook

# SKiM's settings. Below 1e-323, a probability is 0 in floating point.
_MOST_SURPRISE, _RATIO_WEIGHT = 323, 2500
_BRIDGE_P, _MOST_BRIDGES, _TARGET_P = 1e-5, 50, 0.9999


def jaccard_index(literature: Literature, pairs: Pairs) -> Floats:
    either = literature.frequency[pairs.source] + literature.frequency[pairs.target] - pairs.shared
    return np.asarray(pairs.shared / either)


def surprise(literature: Literature, pairs: Pairs) -> Floats:
    """-log10 p."""
    p, _ = _fisher_test(literature, pairs)
    return np.asarray(np.abs(np.log10(p.clip(10.0**-_MOST_SURPRISE, 1))))


def few_neighbours(literature: Literature) -> Floats:
    return np.asarray(1 / np.log(literature.degree.clip(min=2)))


@kept
def jaccard(outlook: Outlook) -> Floats:
    """LION's: the sum, over the bridges, of the lesser of the two indices."""
    literature = outlook.literature
    first = outlook.spread(jaccard_index(literature, outlook.first))
    return _summed(
        outlook, lambda steps: np.minimum(first[steps.source], jaccard_index(literature, steps))
    )


@kept
def linking_terms(outlook: Outlook) -> Floats:
    return _summed(outlook, lambda steps: None)


def average_minimum_weight(outlook: Outlook) -> Floats:
    return np.asarray(jaccard(outlook) / linking_terms(outlook).clip(min=1))


def adamic_adar(outlook: Outlook) -> Floats:
    weights = few_neighbours(outlook.literature)
    return _summed(outlook, lambda steps: weights[steps.source])


def popularity(outlook: Outlook) -> Floats:
    return outlook.literature.degree.astype(float)


def skim(outlook: Outlook) -> Floats:
    """A target's best prediction score from one of the start's most significant bridges."""
    literature, first = outlook.literature, outlook.first
    p, scores = _fisher_test(literature, first)
    order = np.lexsort((first.target, -scores))
    bridges = first.target[order[p[order] <= _BRIDGE_P][:_MOST_BRIDGES]]
    second = outlook.links.pairs(bridges, literature.linked)
    p, scores = _fisher_test(literature, second)
    best = np.zeros(literature.size)
    np.maximum.at(best, second.target, scores * (p <= _TARGET_P))
    return best


def chance_of_overlap(shared: Integers, xs: Integers, ys: Integers, total: int) -> Floats:
    """That two random sets of so many documents share at least so many.

    SciPy's `hypergeom.sf` factorises into primes below 100,000 documents, and is far too slow.
    """
    from scipy.stats import hypergeom

    x, y = xs.astype(float), ys.astype(float)
    mean = x * y / total
    deviation = np.sqrt(mean * (1 - x / total) * (1 - y / total))
    # Smaller overlaps are impossible, or add nothing.
    k = np.maximum.reduce([shared, x + y - total, np.floor(mean - 8 * deviation - 20)])
    term, sums, left = np.exp(hypergeom.logpmf(k, total, x, y)), np.zeros(len(k)), np.arange(len(k))
    while len(left):
        sums[left] += term
        term *= (x - k) * (y - k) / ((k + 1) * (total - x - y + k + 1))
        counts = term > sums[left] * 1e-16
        left, term, x, y, k = (each[counts] for each in (left, term, x, y, k + 1))
    return sums.clip(max=1)


def _summed(outlook: Outlook, weigh: Callable[[Pairs], Floats | None]) -> Floats:
    """Over the second steps to each target."""
    sums = np.zeros(outlook.literature.size)
    for steps in outlook.onward():
        sums += np.bincount(steps.target, weigh(steps), len(sums))
    return sums


def _fisher_test(literature: Literature, pairs: Pairs) -> tuple[Floats, Floats]:
    """The one-sided p of Fisher's exact test, and KinderMiner's prediction score, from 0 to 2."""
    counts = literature.frequency
    tables = pl.DataFrame(
        {"xy": pairs.shared.astype(int), "x": counts[pairs.source], "y": counts[pairs.target]}
    )
    # Most pairs have the same small counts as others.
    distinct = tables.unique()
    xy, x, y = distinct.to_numpy().T
    tested = distinct.with_columns(p=chance_of_overlap(xy, x, y, literature.documents.height))
    p = tables.join(tested, on=tables.columns, maintain_order="left")["p"].to_numpy()
    with np.errstate(divide="ignore"):
        terms = -np.log10(p), -_RATIO_WEIGHT * np.log10(1 - pairs.shared / counts[pairs.target])
    return p, np.clip(terms, 0, _MOST_SURPRISE).sum(axis=0) / _MOST_SURPRISE
