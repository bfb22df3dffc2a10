"""How related two concepts are, from 0 to 1: by the graph's vectors and by the vocabulary."""

import numpy as np

from kg.discovery.arrays import Floats, Integers
from kg.discovery.literature import Literature

_BATCH = 50_000


def relatedness(literature: Literature, xs: Integers, ys: Integers) -> Floats:
    """Either reason suffices, and a vector counts for less the fewer documents it comes from."""
    vectors, ancestry = literature.vectors, literature.hierarchy.ancestry
    trust = np.sqrt(literature.frequency / (literature.frequency + 1))
    result = np.empty(len(xs))
    for start in range(0, len(xs), _BATCH):
        batch = slice(start, start + _BATCH)
        x, y = xs[batch], ys[batch]
        company = np.vecdot(vectors[x], vectors[y]).clip(0, 1) * trust[x] * trust[y]
        likeness = ancestry[x].multiply(ancestry[y]).sum(axis=1).clip(0, 1)
        result[batch] = 1 - (1 - company) * (1 - likeness)
    return result
