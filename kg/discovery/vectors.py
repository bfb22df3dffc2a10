"""Relatedness: concepts are close when the same concepts keep them company."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

_DIMENSIONS = 100
# Flattening the contexts' frequencies keeps rare ones from dominating (Levy et al. 2015).
_SMOOTHING = 0.75
_BATCH = 50_000


def fit(together: sparse.csr_array) -> NDArray[np.float32]:
    """A unit vector for each concept: its positive pointwise mutual information, factorised."""
    size = together.shape[0]
    totals = together.sum(axis=1).clip(min=1).astype(np.float32)
    contexts = totals**_SMOOTHING
    information = together.astype(np.float32)
    information.sort_indices()
    information.data /= np.repeat(totals, np.diff(information.indptr))
    information.data /= (contexts / contexts.sum())[information.indices]
    information.data = np.log(information.data).clip(min=0)
    information.eliminate_zeros()
    if not information.nnz:
        return np.zeros((size, 1), np.float32)

    # gensim takes seconds to import, and a cached query never needs it.
    from gensim.models.lsimodel import stochastic_svd

    # A small graph gets few dimensions: with as many as concepts, nothing would be generalised.
    rank = min(_DIMENSIONS, round(size**0.5))
    basis, strengths = stochastic_svd(
        sparse.csc_matrix(information), rank, size, power_iters=2, dtype=np.float32, random_seed=0
    )
    # Adding the contexts' vectors makes concepts close for meeting each other, too.
    vectors = (basis + information.T @ basis / strengths) * np.sqrt(strengths)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / lengths.clip(min=1e-6), np.float32, order="C")


def cosines(
    vectors: NDArray[np.float32], sources: NDArray[Any], targets: NDArray[Any]
) -> NDArray[np.float64]:
    """The cosine of each pair, where opposed is no less related than unrelated: from 0 to 1."""
    result = np.empty(len(sources))
    for start in range(0, len(sources), _BATCH):
        batch = slice(start, start + _BATCH)
        result[batch] = np.vecdot(vectors[sources[batch]], vectors[targets[batch]])
    return result.clip(0, 1)
