"""Concept vectors: two are close when the same concepts keep them company."""

import numpy as np
from scipy import sparse

from kg.discovery.arrays import Floats, refilled, rows_of

_DIMENSIONS = 100
# Flattening the contexts' frequencies keeps rare ones from dominating (Levy et al. 2015).
_SMOOTHING = 0.75


def fit(together: sparse.csr_array) -> Floats:
    """A unit vector for each concept: its positive pointwise mutual information, factorised."""
    size = together.shape[0]
    totals = together.sum(axis=1).clip(min=1e-6)
    contexts = totals**_SMOOTHING
    expected = totals[rows_of(together)] * (contexts / contexts.sum())[together.indices]
    information = refilled(together.copy(), np.log(together.data / expected).clip(min=0))
    information.eliminate_zeros()
    if not information.nnz:
        return np.zeros((size, 1), np.float32)

    # gensim takes seconds to import, and a cached query never needs it.
    from gensim.models.lsimodel import stochastic_svd

    # A small graph gets few dimensions: with as many as concepts, nothing would be generalised.
    rank = min(_DIMENSIONS, round(size**0.5))
    basis, strengths = stochastic_svd(
        sparse.csc_matrix(information),
        rank,
        size,
        extra_dims=10,
        power_iters=1,
        dtype=np.float32,
        random_seed=0,
    )
    # Adding the contexts' vectors makes concepts close for meeting each other, too.
    vectors = (basis + information.T @ basis / strengths) * np.sqrt(strengths)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / lengths.clip(min=1e-6), np.float32, order="C")
