"""A corpus as sparse matrices. Every number in a ranking comes from here."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from kg.ask.names import linked
from kg.ask.results import Concept
from kg.discovery import generality, vectors
from kg.discovery.arrays import (
    Flags,
    Floats,
    Integers,
    common,
    flags,
    greatest,
    matrix,
    refilled,
    row,
    rows_of,
)
from kg.discovery.corpus import Corpus
from kg.discovery.edges import Edges
from kg.discovery.hierarchy import Hierarchy

Arrays = dict[str, NDArray[Any]]

_CLOSEST = 50  # neighbours that stand for a concept in the learned ranker
# The newest document counts e to this power times as much as the oldest.
_AGEING = 3
# These mostly say in whom or where a study was done, and seldom how one thing acts on another.
_SETTINGS = ("species", "population", "tissue", "body_part")


class Pairs(NamedTuple):
    """Pairs of concepts, with the number of documents that support each."""

    source: Integers
    target: Integers
    shared: Floats

    def at(self, places: Flags | Integers) -> "Pairs":
        return Pairs(self.source[places], self.target[places], self.shared[places])


class Literature:
    """`keep` may fetch the arrays that are slow to make from a cache."""

    def __init__(
        self, corpus: Corpus, keep: Callable[[Callable[[], Arrays]], Arrays] = lambda make: make()
    ) -> None:
        self.corpus, self._keep = corpus, keep
        self.documents, self.concepts = corpus.documents, corpus.concepts
        self.size = self.concepts.height
        self._numbers = {id: number for number, id in enumerate(self.concepts["id"])}
        self.linked: Flags = self.concepts.select(linked(pl.col("id"))).to_series().to_numpy()
        self.is_setting = self.of_type(_SETTINGS)

        # Documents by concepts: how much each is about each, and whether it mentions it at all.
        self.salience = _salience(corpus)
        self.holds = refilled(self.salience, np.ones(self.salience.nnz))
        self.salient_in = self.salience.T.tocsr()
        self.held_by = refilled(self.salient_in, self.holds.data)
        self.frequency: Integers = np.diff(self.held_by.indptr)

    def number(self, concept: str) -> int | None:
        return self._numbers.get(concept)

    def concept(self, number: int) -> Concept:
        return cast(Concept, self.concepts.row(int(number), named=True))

    def of_type(self, types: tuple[str, ...]) -> Flags:
        return self.concepts["type"].is_in(types).to_numpy()

    def pairs(self, sources: Integers, targets: Flags) -> Pairs:
        """Those pairs of a source and another concept among the targets that have support."""
        shared = self.held_by[sources] @ self.holds - self._denied[sources]
        found = Pairs(sources[rows_of(shared)], shared.indices, shared.data)
        return found.at(targets[found.target] & (found.source != found.target))

    def reached(self, sources: Integers) -> Flags:
        """The concepts that have support with any of these, found without listing the pairs."""
        chosen = flags(self.size, sources).astype(np.float32)
        meetings = self.held_by @ (self.holds @ chosen) - chosen * self.frequency
        return np.asarray(meetings > self._denied @ chosen)

    @cached_property
    def together(self) -> sparse.csr_array:
        """The support of every pair. It is large, so only questions that need most of it ask."""
        return _off_diagonal(self.held_by @ self.holds - self._denied)

    def support(self, x: int, y: int) -> Integers:
        """The documents that mention both, less those whose only claims about them are denials."""
        both = common(row(self.held_by, x), row(self.held_by, y))
        if self._denied[x, y]:
            return np.setdiff1d(both, self._denials.filter(source=x, target=y)["document"])
        return both

    def mention_rows(self, documents: Integers, concepts: Integers) -> tuple[Integers, Integers]:
        """Where each document's mentions of its concept begin and end in the corpus's table."""
        keys, wanted = self._mention_keys, documents * np.int64(self.size) + concepts
        return np.searchsorted(keys, wanted), np.searchsorted(keys, wanted, side="right")

    @cached_property
    def _mention_keys(self) -> Integers:
        key = pl.col("document").cast(pl.Int64) * self.size + pl.col("concept")
        return self.corpus.mentions.select(key).to_series().to_numpy()

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.corpus)

    @cached_property
    def edges(self) -> Edges:
        return Edges.of(self.corpus)

    @cached_property
    def sentences(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Concepts by the sentences that name them, and the reverse."""
        placed = self.corpus.mentions.select("document", "concept", "sentence").drop_nulls()
        document, concept, sentence = (column.to_numpy() for column in placed)
        lengths = np.zeros(self.documents.height, sentence.dtype)
        np.maximum.at(lengths, document, sentence + 1)
        numbers = (np.cumsum(lengths) - lengths)[document] + sentence
        names = matrix(numbers, concept, (lengths.sum(), self.size)).sign()
        return names.T.tocsr(), names

    @cached_property
    def recency(self) -> Floats:
        """Documents' weights, 1 on average. Age is a rank, as fields grow at different speeds."""
        rank = pl.col("year").rank() / pl.col("year").count()
        weights = self.documents.select((rank.fill_null(0.5) * _AGEING).exp()).to_series()
        return (weights / weights.mean()).cast(pl.Float32).to_numpy()

    @cached_property
    def prominence(self) -> Floats:
        return generality.prominence(self.salience, self.frequency)

    @cached_property
    def specificity(self) -> Floats:
        variety = generality.variety(self.concepts["type"], self.frequency)
        return variety * self._slow["information"]

    @cached_property
    def telling(self) -> Floats:
        """How much it tells of a link that it passes through a concept, from 0 to 1."""
        return (self.specificity * self.prominence / (1 + self.is_setting)).astype(np.float32)

    @cached_property
    def magnitude(self) -> Floats:
        return _magnitudes(self.salience)

    @cached_property
    def closest(self) -> sparse.csr_array:
        """Each concept's closest neighbours, with the cosine of their salience in documents."""
        rows, columns, cosines = (self._slow[name] for name in ("rows", "columns", "cosines"))
        return matrix(rows, columns, (self.size, self.size), cosines)

    @property
    def degree(self) -> Integers:
        """The number of concepts that each is mentioned with."""
        return self._slow["degree"]

    @property
    def vectors(self) -> Floats:
        return self._slow["vectors"]

    @cached_property
    def _slow(self) -> Arrays:
        return self._keep(self._fit)

    def _fit(self) -> Arrays:
        """None of this depends on claims, so it outlives the rejection of one."""
        together = _off_diagonal(self.salient_in @ self.salience)
        rows, columns = rows_of(together), together.indices
        cosines = together.data / self.magnitude[rows] / self.magnitude[columns]
        # A neighbour that is in no other document leads nowhere.
        worth = cosines * (1 - 1 / self.frequency[columns])
        best = np.concatenate(
            [
                start + greatest(worth[start:end], _CLOSEST)
                for start, end in pairwise(together.indptr)
            ]
        )
        best = best[worth[best] > 0]
        return {
            "information": generality.information(self.holds, self.hierarchy.above),
            "degree": np.diff(together.indptr),
            "rows": rows[best],
            "columns": columns[best],
            "cosines": cosines[best],
            "vectors": vectors.fit(together),
        }

    @cached_property
    def _denials(self) -> pl.DataFrame:
        """The pairs, in both orders, about which a document makes only negated claims."""
        claims = self.corpus.claims.lazy().filter("mentioned")
        both_ways = pl.concat(
            claims.select("document", "negated", source=source, target=target)
            for source, target in (("subject", "object"), ("object", "subject"))
        )
        stances = both_ways.group_by("document", "source", "target").agg(pl.col("negated").all())
        return stances.filter("negated").collect()

    @cached_property
    def _denied(self) -> sparse.csr_array:
        return matrix(self._denials["source"], self._denials["target"], (self.size, self.size))


def _salience(corpus: Corpus) -> sparse.csr_array:
    """From 1/3 for one passing mention towards 1. A title or an index counts for several."""
    sentence = pl.col("sentence")
    weight = pl.when((sentence == 0) | pl.col("listed")).then(4).otherwise(1 + sentence.is_null())
    document, concept, weights = corpus.mentions.select("document", "concept", weight=weight)
    counts = matrix(document, concept, (corpus.documents.height, corpus.concepts.height), weights)
    return refilled(counts, counts.data / (counts.data + 2))


def _magnitudes(cells: sparse.csr_array) -> Floats:
    return np.asarray(np.sqrt(cells.power(2).sum(axis=0)))


def _off_diagonal(square: sparse.csr_array) -> sparse.csr_array:
    square.data[rows_of(square) == square.indices] = 0
    square.eliminate_zeros()
    return square
