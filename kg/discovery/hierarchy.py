"""The vocabulary's hierarchy over a corpus's concepts, ancestors that it lacks included."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.discovery.arrays import Floats, Integers, matrix, refilled, row, rows_of
from kg.discovery.corpus import Corpus
from kg.discovery.keeping import Keeper, stored

# What each level up leaves of an ancestor's part in a concept's meaning.
_FADING = 0.7


class Hierarchy:
    def __init__(self, corpus: Corpus, keep: Keeper) -> None:
        self._kin, self._size, self._nodes = corpus.kin, corpus.concepts.height, corpus.nodes.height
        self.keep = keep

    @stored
    def above(self) -> sparse.csr_array:
        """Each concept with its ancestors among the concepts."""
        own, others = self._kin.filter(distance=0), self._kin.filter(pl.col("distance") > 0)
        return (self._by_node(others) @ self._by_node(own).T).sorted_indices()

    @stored
    def lineage(self) -> sparse.csr_array:
        """Each concept with its ancestors and its descendants."""
        return (self.above + self.above.T).tocsr().sign()

    @stored
    def parents(self) -> sparse.csr_array:
        """Concepts by the vocabulary's nodes."""
        return self._by_node(self._kin.filter(distance=1))

    def kin_of(self, concept: int) -> Integers:
        return row(self.lineage, concept)

    def below(self, concept: int) -> Integers:
        return np.setdiff1d(self.kin_of(concept), row(self.above, concept))

    def likeness(self, concept: int) -> Floats:
        """Every concept's likeness to one, from 0 to 1: how much of their ancestry they share."""
        return np.asarray(self.ancestry @ self.ancestry[[concept]].toarray()[0])

    @stored
    def ancestry(self) -> sparse.csr_array:
        """Unit vectors of ancestors, in which near ones with few descendants weigh most."""
        cells = self._by_node(self._kin, _FADING ** self._kin["distance"].to_numpy())
        rarity = np.log((self._size + 1) / np.bincount(cells.indices)[cells.indices])
        weights = cells.data * rarity
        rows = rows_of(cells)
        return refilled(cells, weights / np.sqrt(np.bincount(rows, weights**2))[rows])

    def _by_node(self, kin: pl.DataFrame, values: Floats | float = 1) -> sparse.csr_array:
        return matrix(kin["concept"], kin["node"], (self._size, self._nodes), values)
