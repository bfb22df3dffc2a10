"""What follows from the company that each concept keeps.

The co-mentions of all concepts are too many to hold at once, so they are met a block at a time.
"""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np
from scipy import sparse

from kg import progress
from kg.discovery.arrays import Flags, Floats, Integers, blocks, only, refilled, stacked
from kg.discovery.vectors import Basis, Space

_CLOSEST = 50  # neighbours that stand for a concept in the learned ranker
_BLOCK = 2_000_000  # co-mentions


class Company(TypedDict):
    degree: Integers
    closest: sparse.csr_array
    basis: Basis
    vectors: Floats


def company(
    salience: sparse.csr_array, salient_in: sparse.csr_array, magnitude: Floats, linked: Flags
) -> Company:
    """From the salience of concepts in documents, its transpose, and each concept's magnitude."""
    size, frequency = salient_in.shape[0], np.diff(salient_in.indptr)
    space = Space(salience, frequency)
    degree, closest = np.empty(size, np.int32), []
    for concepts, together in co_mentions(salient_in, salience):
        progress.report("relating concepts", int(concepts[0]), size)
        degree[concepts] = np.diff(together.indptr) - 1
        space.meet(concepts, together)
        closest.append(neighbours(concepts, together, frequency, magnitude, linked))
    basis, vectors = space.fitted()
    return Company(degree=degree, closest=stacked(closest), basis=basis, vectors=vectors)


def neighbours(
    concepts: Integers,
    together: sparse.csr_array,
    frequency: Integers,
    magnitude: Floats,
    linked: Flags,
) -> sparse.csr_array:
    """The closest neighbours of the concepts that have these co-mentions, with their cosines."""
    # A neighbour that is in no other document leads nowhere.
    worth = ((1 - 1 / frequency) / magnitude).astype(np.float32)
    # Nor does an unlinked name of one document, which is no target either.
    leads = linked | (frequency > 1)
    best = _best(together, together.data * worth.take(together.indices), leads[concepts])
    sizes = np.repeat(magnitude[concepts], np.diff(best.indptr)) * magnitude[best.indices]
    return refilled(best, best.data / sizes)


def co_mentions(
    concepts: sparse.csr_array, documents: sparse.csr_array
) -> Iterator[tuple[Integers, sparse.csr_array]]:
    """The product of concepts by documents and its transpose, in blocks. Its diagonal is 0."""
    every = np.arange(concepts.shape[0], dtype=np.int32)
    for part in blocks(concepts.astype(bool) @ np.diff(documents.indptr), _BLOCK):
        yield every[part], co_mentions_of(every[part], concepts[part], documents)


def co_mentions_of(
    concepts: Integers, rows: sparse.csr_array, documents: sparse.csr_array
) -> sparse.csr_array:
    """One such block, from the concepts' own rows."""
    block = rows @ documents
    block.data[np.repeat(concepts, np.diff(block.indptr)) == block.indices] = 0
    return block


def _best(together: sparse.csr_array, worth: Floats, wanted: Flags) -> sparse.csr_array:
    """The cells of most worth in each of the wanted rows."""
    counts = np.diff(together.indptr)
    kept = np.repeat(wanted & (counts <= _CLOSEST), counts)
    crowded = np.flatnonzero(wanted & (counts > _CLOSEST))
    bounds = together.indptr[crowded].tolist(), together.indptr[crowded + 1].tolist()
    for start, end in zip(*bounds, strict=True):
        kept[start:end][worth[start:end].argpartition(-_CLOSEST)[-_CLOSEST:]] = True
    return only(together, kept & (worth > 0))
