"""A literature in which a few names are corrected, made from the one in which none is.

Counts and edges are those that reading it afresh would give. What is fitted to the whole, such as
the axes of the vectors, stays as it was, and the corrected documents are folded into it. The
source is never an earlier correction's result, so the order of the clicks leaves no trace.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from kg.discovery import generality, topics, vectors
from kg.discovery.arrays import Floats, Integers, only, refilled, stacked
from kg.discovery.company import Company, co_mentions_of, neighbours
from kg.discovery.corpus import Corpus, mapped
from kg.discovery.edges import Edges
from kg.discovery.keeping import Keeper
from kg.discovery.literature import Literature
from kg.discovery.topics import Topics

Number = TypeVar("Number", bound=np.generic)


class Mended(Literature):
    """It differs from the `extracted` literature only in the `corrected` documents."""

    def __init__(
        self,
        corpus: Corpus,
        keeper: Keeper,
        extracted: Callable[[], Literature],
        corrected: Integers,
    ) -> None:
        self._extracted, self._corrected = extracted, corrected
        super().__init__(corpus, keeper)

    def _edges(self) -> Edges:
        old, is_corrected = self._old, pl.col("document").is_in(self._corrected)
        lost = mapped(old.corpus.claims.filter(is_corrected), self._numbers, "subject", "object")
        changed = pl.concat([lost, self.unrejected.claims.filter(is_corrected)])
        return old.edges.mended(changed, self.unrejected, self._numbers)

    def _information(self) -> Floats:
        """Only a concept that lost or gained a document changes, and those above it."""
        was, now = self._old.holds[self._corrected], self.holds[self._corrected]
        above = self.hierarchy.above
        gone = was.indices[self._numbers[was.indices] < 0]
        bereft = self._numbers[self._old.hierarchy.above[gone].indices]
        moved = (now - self._renumbered(was)).indices
        # A merged concept has the ancestors that its members share, and these may come and go.
        rehung = (above - self._renumbered(self._old.hierarchy.above)[self._places]).indices
        changed = moved, above[moved].indices, bereft[bereft >= 0], rehung
        concepts = np.unique(np.concatenate(changed))
        fresh = generality.information(self.holds, above, concepts)
        return self._carried(self._old.information, concepts, fresh)

    def _words(self) -> sparse.csr_array:
        return super()._words() if self._places.min() < 0 else self._old.words[self._places]

    def _company(self) -> Company:
        old, concepts = self._old.company, self._affected
        together = co_mentions_of(concepts, self.salient_in[concepts], self.salience)
        contexts = self._numbers[old["basis"]["contexts"]]
        basis = vectors.Basis(
            contexts=contexts[contexts >= 0],
            shares=old["basis"]["shares"][contexts >= 0],
            axes=old["basis"]["axes"][contexts >= 0],
        )
        # The others keep their neighbours, and a cosine follows its neighbour's magnitude.
        closest = self._renumbered(old["closest"])[self._places]
        scale = self._old.magnitude[self._places] / self.magnitude
        closest = refilled(closest, closest.data * scale.take(closest.indices))
        fresh = neighbours(concepts, together, self.frequency, self.magnitude, self.linked)
        return Company(
            degree=self._carried(old["degree"], concepts, np.diff(together.indptr) - 1),
            closest=_spliced(closest, concepts, fresh),
            basis=basis,
            vectors=self._carried(old["vectors"], concepts, vectors.projected(together, basis)),
        )

    def _topics(self) -> Topics:
        """The other documents keep their vectors."""
        old, concepts, corrected = self._old.topics, self._affected, self._corrected

        def summed(literature: Literature) -> tuple[Floats, Floats]:
            weights = literature.salience[corrected].multiply(literature.rarity).tocsr()
            return topics.directions(
                weights @ literature.vectors - np.outer(weights.sum(axis=1), old.centre)
            )

        (was, _), (now, lengths), places = summed(self._old), summed(self), self._places[concepts]
        sums = old.centroids[places] * np.sqrt(old.squares[places])[:, None]
        sums -= self._old.holds[corrected][:, places].T @ was
        sums[places < 0] = 0
        sums += self.holds[corrected][:, concepts].T @ now
        centroids, squares = topics.centroids(sums)
        norms = old.norms.copy()
        norms[corrected] = lengths
        return replace(
            old,
            norms=norms,
            centroids=self._carried(old.centroids, concepts, centroids),
            squares=self._carried(old.squares, concepts, squares),
        )

    @cached_property
    def _old(self) -> Literature:
        return self._extracted()

    @cached_property
    def _affected(self) -> Integers:
        """The concepts that a corrected document mentions, or did."""
        were = self._numbers[self._old.holds[self._corrected].indices]
        return np.union1d(were[were >= 0], self.holds[self._corrected].indices)

    @cached_property
    def _numbers(self) -> Integers:
        """Each old concept's number here, or -1."""
        return _among(self._old.concepts["id"], self.concepts["id"])

    @cached_property
    def _places(self) -> Integers:
        """Each concept's old number, or -1."""
        places, left = np.full(self.size, -1), np.flatnonzero(self._numbers >= 0)
        places[self._numbers[left]] = left
        return places

    def _renumbered(self, cells: sparse.csr_array) -> sparse.csr_array:
        """Old columns of concepts as new ones, without those that are gone."""
        columns = self._numbers.take(cells.indices)
        moved = sparse.csr_array((cells.data, columns, cells.indptr), (cells.shape[0], self.size))
        return only(moved, columns >= 0)

    def _carried(
        self, old: NDArray[Number], concepts: Integers, fresh: ArrayLike
    ) -> NDArray[Number]:
        """The old value of each concept, but fresh ones for these."""
        values = old[self._places]
        values[concepts] = fresh
        return values


def _among(ids: pl.Series, others: pl.Series) -> Integers:
    return (
        ids.cast(pl.Enum(others), strict=False)
        .to_physical()
        .cast(pl.Int32)
        .fill_null(-1)
        .to_numpy()
    )


def _spliced(cells: sparse.csr_array, rows: Integers, fresh: sparse.csr_array) -> sparse.csr_array:
    """With fresh rows in the place of these."""
    order = np.arange(cells.shape[0])
    order[rows] = np.arange(len(rows)) + len(order)
    return stacked([cells, fresh])[order]
