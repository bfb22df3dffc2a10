"""Concept vectors: two are close when the same concepts keep them company.

A vector is a row of positive pointwise mutual information with the commonest concepts, the
contexts. Only their own rows are factorised, which costs the same in any graph. All are projected.
"""

from typing import TypedDict

import numpy as np
from scipy import sparse

from kg.discovery.arrays import Floats, Integers, only, refilled, stacked

_DIMENSIONS = 100
_CONTEXTS = 4000
# Flattening the contexts' frequencies keeps rare ones from dominating (Levy et al. 2015).
_SMOOTHING = 0.75


class Basis(TypedDict):
    """The concepts that are `contexts`, their `shares` of all co-mentions, and a row for each."""

    contexts: Integers
    shares: Floats
    axes: Floats


class Space:
    """Made from documents by concepts, and the number of documents that hold each concept.

    It must `meet` all concepts, in order, before it is `fitted`.
    """

    def __init__(self, salience: sparse.csr_array, frequency: Integers) -> None:
        # The sum of each concept's co-mentions with all others.
        others = np.repeat(salience.sum(axis=1), np.diff(salience.indptr)) - salience.data
        totals = np.bincount(salience.indices, salience.data * others, len(frequency))
        self._totals = totals.clip(min=1e-6).astype(np.float32)
        self._contexts = np.sort(np.argsort(-frequency, kind="stable")[:_CONTEXTS])
        smoothed = self._totals**_SMOOTHING
        self._shares = smoothed[self._contexts] / smoothed.sum()
        self._blocks: list[tuple[Integers, sparse.csr_array]] = []

    def meet(self, concepts: Integers, together: sparse.csr_array) -> None:
        """Take in the co-mentions of these concepts with all."""
        met = together[:, self._contexts]
        self._blocks.append((concepts, _information(met, self._totals[concepts], self._shares)))

    def fitted(self) -> tuple[Basis, Floats]:
        """With a unit vector for each concept."""
        axes = self._axes()
        vectors = np.empty((len(self._totals), axes.shape[1]), np.float32)
        while self._blocks:
            concepts, rows = self._blocks.pop()
            vectors[concepts] = _unit(rows @ axes)
        return Basis(contexts=self._contexts, shares=self._shares, axes=axes), vectors

    def _axes(self) -> Floats:
        size = len(self._totals)
        own = stacked([rows[np.isin(concepts, self._contexts)] for concepts, rows in self._blocks])
        if not own.nnz:
            return np.zeros((len(self._contexts), 1), np.float32)

        # gensim takes a second to import, and a cached query never needs it.
        from gensim.models.lsimodel import stochastic_svd

        # A small graph gets few dimensions: with as many as concepts, nothing would be generalised.
        rank = min(_DIMENSIONS, round(size**0.5))
        basis, strengths = stochastic_svd(
            sparse.csc_matrix(own.T),
            rank,
            len(self._contexts),
            extra_dims=10,
            power_iters=1,
            dtype=np.float32,
            random_seed=0,
        )
        return np.asarray(basis / np.sqrt(strengths))


def projected(together: sparse.csr_array, basis: Basis) -> Floats:
    """The vectors of the concepts that have these co-mentions with all."""
    met, totals = together[:, basis["contexts"]], together.sum(axis=1)
    return _unit(_information(met, totals.clip(min=1e-6), basis["shares"]) @ basis["axes"])


def _information(met: sparse.csr_array, totals: Floats, shares: Floats) -> sparse.csr_array:
    lift = met.data / (np.repeat(totals, np.diff(met.indptr)) * shares.take(met.indices))
    above_chance = only(refilled(met, lift), lift > 1)
    return refilled(above_chance, np.log(above_chance.data))


def _unit(rows: Floats) -> Floats:
    rows = rows.astype(np.float32, copy=False)
    rows /= np.sqrt(np.vecdot(rows, rows)).clip(min=1e-6)[:, None]
    return rows
