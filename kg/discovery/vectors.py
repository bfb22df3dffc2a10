"""Concept vectors: two are close when the same concepts keep them company.

A vector is a row of positive pointwise mutual information, factorised. Only the commonest concepts
serve as company and are factorised, so that costs the same in any graph. All are then projected.
"""

import numpy as np
from scipy import sparse

from kg.discovery.arrays import Floats, Integers, only, refilled

_DIMENSIONS = 100
_CONTEXTS = 4000
# Flattening the contexts' frequencies keeps rare ones from dominating (Levy et al. 2015).
_SMOOTHING = 0.75


class Space:
    """Fitted on the salience of concepts in documents, and its transpose."""

    def __init__(self, salience: sparse.csr_array, salient_in: sparse.csr_array) -> None:
        size = salience.shape[1]
        # The sum of each concept's co-mentions with all others.
        others = np.repeat(salience.sum(axis=1), np.diff(salience.indptr)) - salience.data
        totals = np.bincount(salience.indices, salience.data * others, size).clip(min=1e-6)
        self._totals = totals.astype(np.float32)
        self._contexts = np.sort(np.argsort(-np.diff(salient_in.indptr), kind="stable")[:_CONTEXTS])
        shares = totals**_SMOOTHING / (totals**_SMOOTHING).sum()
        self._shares = shares[self._contexts].astype(np.float32)

        together = salient_in[self._contexts] @ salience[:, self._contexts]
        rows = np.repeat(np.arange(together.shape[0]), np.diff(together.indptr))
        information = self._information(self._contexts, only(together, rows != together.indices))
        # A small graph gets few dimensions: with as many as concepts, nothing would be generalised.
        self._axes = _axes(information, min(_DIMENSIONS, round(size**0.5)))
        self.dimensions = self._axes.shape[1]

    def vectors(self, concepts: Integers, together: sparse.csr_array) -> Floats:
        """Unit vectors for some concepts, from their co-mentions with all."""
        vectors = self._information(concepts, together[:, self._contexts]) @ self._axes
        lengths = np.sqrt(np.vecdot(vectors, vectors)).clip(min=1e-6)
        return np.asarray(vectors / lengths[:, None])

    def _information(self, concepts: Integers, together: sparse.csr_array) -> sparse.csr_array:
        totals = np.repeat(self._totals[concepts], np.diff(together.indptr))
        values = np.log(together.data / (totals * self._shares[together.indices]))
        return only(refilled(together, values), values > 0)


def _axes(information: sparse.csr_array, rank: int) -> Floats:
    """Contexts by dimensions."""
    size = information.shape[0]
    if not information.nnz:
        return np.zeros((size, 1), np.float32)

    # gensim takes a second to import, and a cached query never needs it.
    from gensim.models.lsimodel import stochastic_svd

    basis, strengths = stochastic_svd(
        sparse.csc_matrix(information.T),
        rank,
        size,
        extra_dims=10,
        power_iters=1,
        dtype=np.float32,
        random_seed=0,
    )
    return np.asarray(basis / np.sqrt(strengths), np.float32, order="C")
