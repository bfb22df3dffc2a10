"""Concept vectors: two are close when the same concepts keep them company.

A vector is a row of positive pointwise mutual information with the commonest concepts, the
contexts. Only their own rows are factorised, which costs the same in any graph. All are projected.
"""

import numpy as np
from scipy import sparse

from kg.discovery.arrays import Floats, Integers, only, refilled, stacked

_DIMENSIONS = 100
_CONTEXTS = 4000
# Flattening the contexts' frequencies keeps rare ones from dominating (Levy et al. 2015).
_SMOOTHING = 0.75


class Space:
    """Made from documents by concepts, and the number of documents that hold each concept.

    It must `meet` all concepts, in order, before it has their `vectors`.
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
        totals = np.repeat(self._totals[concepts], np.diff(met.indptr))
        lift = met.data / (totals * self._shares.take(met.indices))
        above_chance = only(refilled(met, lift), lift > 1)
        self._blocks.append((concepts, refilled(above_chance, np.log(above_chance.data))))

    def vectors(self) -> Floats:
        """A unit vector for each concept."""
        size = len(self._totals)
        own = stacked([rows[np.isin(concepts, self._contexts)] for concepts, rows in self._blocks])
        if not own.nnz:
            return np.zeros((size, 1), np.float32)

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
        axes, vectors = basis / np.sqrt(strengths), np.empty((size, len(strengths)), np.float32)
        while self._blocks:
            concepts, rows = self._blocks.pop()
            vectors[concepts] = rows @ axes
        vectors /= np.sqrt(np.vecdot(vectors, vectors)).clip(min=1e-6)[:, None]
        return vectors
