"""Measures that tell a generic concept from a specific one. Each lies in (0, 1]."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.discovery.arrays import Floats, Integers

# The share of the documents above which a concept begins to count as generic.
_COMMON = 0.05
# Average documents that are added to each concept's own, since a few prove little.
_PRIOR = 2
_BATCH = 20_000  # documents whose concepts' ancestors are in memory at once


def information(holds: sparse.csr_array, above: sparse.csr_array, concepts: Integers) -> Floats:
    """Resnik's information content of some, from documents by concepts and concepts by ancestors.

    It falls with the documents that mention a concept or anything below it, so both "patients"
    and a seldom named "organic chemicals" come out low. It stops at 1, because beyond that point
    it would only reward being rare.
    """
    covered, broad = holds.sum(axis=0, dtype=np.int64), np.intersect1d(above.indices, concepts)
    covered[broad] = 0
    covers = (above + sparse.eye_array(len(covered), dtype=above.dtype))[:, broad]
    for first in range(0, holds.shape[0], _BATCH):
        met = holds[first : first + _BATCH] @ covers
        covered[broad] += np.bincount(met.indices, minlength=len(broad))
    return np.asarray(np.log(covered[concepts] / (holds.shape[0] + 1)) / np.log(_COMMON)).clip(
        max=1
    )


def prominence(salience: sparse.csr_array, frequency: Integers) -> Floats:
    """How much the documents that mention a concept dwell on it.

    "Outpatients" is neither common nor broad, but is mostly said in passing.
    """
    total = salience.sum(axis=0)
    average = (total.sum() + 1) / (frequency.sum() + 1)
    return np.asarray((total + _PRIOR * average) / (frequency + _PRIOR))


def variety(types: pl.Series, frequency: Integers) -> Floats:
    """How much it tells to name one concept of a type, against the type in which it tells most.

    This is the entropy of the type's mentions. Nearly every species is a human, mouse or rat, so
    two papers share one by chance far more easily than they share a gene.
    """
    # The 1 leaves some weight to a type that has a single concept.
    entropy = (1 + pl.col("frequency").entropy().over("type").exp()).log()
    concepts = pl.DataFrame({"type": types, "frequency": frequency})
    return concepts.select(entropy / entropy.max()).to_series().to_numpy()
