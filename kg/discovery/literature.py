"""A corpus as sparse matrices. Every number in a ranking comes from here."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np
import polars as pl
from scipy import sparse

from kg import progress
from kg.ask.names import linked
from kg.ask.results import Concept
from kg.discovery import generality
from kg.discovery.arrays import (
    Flags,
    Floats,
    Integers,
    common,
    flags,
    matrix,
    refilled,
    row,
    rows_of,
    stacked,
)
from kg.discovery.company import Company, co_mentions, company
from kg.discovery.corpus import Corpus, cells, place_of
from kg.discovery.edges import Edges
from kg.discovery.hierarchy import Hierarchy
from kg.discovery.keeping import Keeper, stored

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
    """The corpus comes with all its claims, and loses those that the keeper's snapshot rejects.

    What goes to `keep` must not depend on claims, since it outlives the rejection of one.
    """

    def __init__(self, corpus: Corpus, keeper: Keeper) -> None:
        self.keep, self._keep_claimed = keeper.named, keeper
        self.corpus = self.unrejected = corpus
        self._rejected = corpus.claims.clear()
        if len(ids := keeper.snapshot.rejected["id"]):
            gone = corpus.claims["id"].is_in(ids.implode())
            self._rejected = corpus.claims.filter(gone)
            self.corpus = replace(corpus, claims=corpus.claims.filter(~gone))
        self.documents, self.concepts = corpus.documents, corpus.concepts
        self.size = self.concepts.height
        self.linked: Flags = self.concepts.select(linked(pl.col("id"))).to_series().to_numpy()
        self.is_setting = self.of_type(_SETTINGS)
        self.hierarchy = Hierarchy(corpus, self.keep)

        # Documents by concepts: how much each is about each, and whether it mentions it at all.
        self.salience, self.salient_in = self.keep("salience", lambda: _salience(corpus))
        self.holds = refilled(self.salience, np.ones(self.salience.nnz, np.float32))
        self.held_by = refilled(self.salient_in, self.holds.data)
        self.frequency: Integers = np.diff(self.held_by.indptr)

    def number(self, concept: str) -> int | None:
        return place_of(self.concepts["id"], concept)

    def concept(self, number: int) -> Concept:
        return cast(Concept, self.concepts.row(int(number), named=True))

    def of_type(self, types: tuple[str, ...]) -> Flags:
        return self.concepts["type"].is_in(types).to_numpy()

    def under(self, *ids: str) -> Flags:
        """These concepts and their descendants."""
        return flags(self.size, np.concatenate([self.corpus.below(id) for id in ids]))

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

        def support() -> sparse.csr_array:
            blocks = co_mentions(self.held_by, self.holds)
            return stacked([block - self._denied[rows] for rows, block in blocks])

        return self._keep_claimed("together", support)

    def support(self, x: int, y: int) -> Integers:
        """The documents that mention both, less those whose only claims about them are denials."""
        both = common(row(self.held_by, x), row(self.held_by, y))
        document, source, target = self._denials
        first, end = source.searchsorted(np.array([x, x + 1], source.dtype))
        return np.delete(both, both.searchsorted(document[first:end][target[first:end] == y]))

    def places(self, documents: Integers, concepts: Integers, most: int) -> pl.DataFrame:
        """The first mentions of each concept in its document, with the `index` of the two."""
        keys, order = self._cells
        wanted = cells(documents, concepts)
        first = keys.searchsorted(wanted)
        end = np.minimum(keys.searchsorted(wanted, side="right"), first + most)
        ranges = pl.DataFrame({"first": first, "end": end}).with_row_index()
        index, places = ranges.select("index", pl.int_ranges("first", "end")).explode("first")
        mentions = self.corpus.mentions.select("sentence", "start", "end")
        return mentions[pl.Series(order[places.to_numpy()])].with_columns(index)

    @stored
    def _cells(self) -> tuple[Integers, Integers]:
        """Each mention's document and concept, sorted, and its row. Ties keep their order."""
        keys = cells(self.corpus.mentions["document"], self.corpus.mentions["concept"])
        order = keys.argsort(kind="stable")
        return keys[order], order.astype(np.uint32)

    @cached_property
    def edges(self) -> Edges:
        def weigh() -> Edges:
            progress.report("weighing claims")
            return Edges.of(self.unrejected)

        edges = self.keep.record(Edges, weigh)
        if self._rejected.is_empty():
            return edges
        return self._keep_claimed.record(Edges, lambda: edges.without(self._rejected, self.corpus))

    @stored
    def sentences(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Concepts by the sentences that name them, and the reverse."""
        placed = self.corpus.mentions.select("document", "concept", "sentence").drop_nulls()
        document, concept, sentence = (column.to_numpy() for column in placed)
        lengths = np.zeros(self.documents.height, sentence.dtype)
        np.maximum.at(lengths, document, sentence + 1)
        numbers = (np.cumsum(lengths) - lengths)[document] + sentence
        names = matrix(numbers, concept, (lengths.sum(), self.size)).sign()
        return names.T.tocsr(), names

    @stored
    def recency(self) -> Floats:
        """Documents' weights, 1 on average. Age is a rank, as fields grow at different speeds."""
        rank = pl.col("year").rank() / pl.col("year").count()
        weights = self.documents.select((rank.fill_null(0.5) * _AGEING).exp()).to_series()
        return (weights / weights.mean()).cast(pl.Float32).to_numpy()

    @stored
    def prominence(self) -> Floats:
        return generality.prominence(self.salience, self.frequency)

    @stored
    def specificity(self) -> Floats:
        variety = generality.variety(self.concepts["type"], self.frequency)
        return variety * generality.information(self.holds, self.hierarchy.above)

    @cached_property
    def telling(self) -> Floats:
        """How much it tells of a link that it passes through a concept, from 0 to 1."""
        return (self.specificity * self.prominence / (1 + self.is_setting)).astype(np.float32)

    @stored
    def magnitude(self) -> Floats:
        return np.asarray(np.sqrt(refilled(self.salience, self.salience.data**2).sum(axis=0)))

    @property
    def closest(self) -> sparse.csr_array:
        """Each concept's closest neighbours, with the cosine of their salience in documents."""
        return self._company["closest"]

    @property
    def degree(self) -> Integers:
        """The number of concepts that each is mentioned with."""
        return self._company["degree"]

    @property
    def vectors(self) -> Floats:
        return self._company["vectors"]

    @stored
    def _company(self) -> Company:
        return company(self.salience, self.salient_in, self.magnitude, self.linked)

    @cached_property
    def _denials(self) -> list[Integers]:
        return [column.to_numpy() for column in self._keep_claimed("denials", self.corpus.denials)]

    @cached_property
    def _denied(self) -> sparse.csr_array:
        _, source, target = self._denials
        return matrix(source, target, (self.size, self.size))


def _salience(corpus: Corpus) -> tuple[sparse.csr_array, sparse.csr_array]:
    """From 1/3 for one passing mention towards 1. A title or an index counts for several."""
    sentence = pl.col("sentence")
    weight = pl.when((sentence == 0) | pl.col("listed")).then(4).otherwise(1 + sentence.is_null())
    document, concept, weights = corpus.mentions.select("document", "concept", weight=weight)
    counts = matrix(document, concept, (corpus.documents.height, corpus.concepts.height), weights)
    salience = refilled(counts, counts.data / (counts.data + 2))
    return salience, salience.T.tocsr()
