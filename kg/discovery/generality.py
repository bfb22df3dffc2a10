"""Measures that tell a generic concept from a specific one. Each lies in (0, 1]."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

# The share of the documents above which a concept begins to count as generic.
_COMMON = 0.05
# Average documents that are added to each concept's own, since a few prove little.
_PRIOR = 2


def information(holds: sparse.csr_array, kin: sparse.csr_array) -> NDArray[np.float64]:
    """Resnik's information content, from documents by concepts and concepts by ancestors.

    It falls with the documents that mention a concept or anything below it, so both "patients"
    and a seldom named "organic chemicals" come out low. It stops at 1, because beyond that point
    it would only reward being rare.
    """
    covered = np.bincount((holds @ kin).indices, minlength=kin.shape[0])
    return np.asarray(np.log(covered / (holds.shape[0] + 1)) / np.log(_COMMON)).clip(max=1)


def prominence(mentions: pl.DataFrame) -> pl.Series:
    """How often the documents that mention a concept dwell on it, against the average concept.

    A document dwells on what is in its title, is repeated or indexes it. "Outpatients" is neither
    common nor broad, but is mostly said in passing. The values are in the order of the ids.
    """
    dwells = (pl.len() > 1) | (pl.col("sentence").fill_null(0) == 0).any()
    average = (pl.sum("dwelling") + 1) / (pl.sum("documents") + 1)
    share = (pl.col("dwelling") + _PRIOR * average) / (pl.col("documents") + _PRIOR)
    return (
        mentions.group_by("concept", "document")
        .agg(dwells=dwells)
        .group_by("concept")
        .agg(dwelling=pl.sum("dwells"), documents=pl.len())
        .sort("concept")
        .select((share / average).clip(upper_bound=1))
        .to_series()
    )


def variety(types: pl.Series, holds: sparse.csr_array) -> pl.Series:
    """How much it tells to name one concept of a type, against the type in which it tells most.

    This is the entropy of the type's mentions. Nearly every species is a human, mouse or rat, so
    two papers share one by chance far more easily than they share a gene.
    """
    # The 1 leaves some weight to a type that has a single concept.
    entropy = (1 + pl.col("frequency").entropy().over("type").exp()).log()
    concepts = pl.DataFrame({"type": types, "frequency": holds.sum(axis=0)})
    return concepts.select(entropy / entropy.max()).to_series()
