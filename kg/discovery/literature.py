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
from kg.discovery import generality, tallies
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
from kg.discovery.topics import Topics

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
        self.salience, self.salient_in = self.keep("salience", lambda: tallies.salience(corpus))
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
        keys, wanted = self._cells[0], cells(documents, concepts)
        first = keys.searchsorted(wanted)
        end = np.minimum(keys.searchsorted(wanted, side="right"), first + most)
        return self._mentions(first, end, "sentence", "start", "end")

    def crowds(self, documents: Integers) -> pl.DataFrame:
        """The `crowd` of mentions in each `sentence` of each `document`."""
        documents = np.unique(documents)
        first, end = (self._cells[0].searchsorted(cells(documents + n, 0)) for n in (0, 1))
        mentions = self._mentions(first, end, "document", "sentence")
        return mentions.group_by("document", "sentence").len("crowd")

    def _mentions(self, first: Integers, end: Integers, *columns: str) -> pl.DataFrame:
        """Those in ranges of `_cells`, with the `index` of their range."""
        ranges = pl.DataFrame({"first": first, "end": end}).with_row_index()
        index, places = ranges.select("index", pl.int_ranges("first", "end")).explode("first")
        rows = pl.Series(self._cells[1][places.to_numpy()])
        return self.corpus.mentions.select(columns)[rows].with_columns(index)

    @stored
    def _cells(self) -> tuple[Integers, Integers]:
        """Each mention's document and concept, sorted, and its row. Ties keep their order."""
        keys = cells(self.corpus.mentions["document"], self.corpus.mentions["concept"])
        order = keys.argsort(kind="stable")
        return keys[order], order.astype(np.uint32)

    @cached_property
    def edges(self) -> Edges:
        edges = self.keep.record(Edges, self._edges)
        if self._rejected.is_empty():
            return edges
        return self._keep_claimed.record(Edges, lambda: edges.mended(self._rejected, self.corpus))

    @stored
    def sentences(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Concepts by the sentences that name them, and the reverse."""
        return tallies.sentences(self.corpus)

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
    def information(self) -> Floats:
        return self._information()

    @stored
    def specificity(self) -> Floats:
        return generality.variety(self.concepts["type"], self.frequency) * self.information

    @cached_property
    def rarity(self) -> Floats:
        return np.log((self.documents.height + 1) / self.frequency.astype(np.float32))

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
        return self.company["closest"]

    @property
    def degree(self) -> Integers:
        """The number of concepts that each is mentioned with."""
        return self.company["degree"]

    @property
    def vectors(self) -> Floats:
        return self.company["vectors"]

    @stored
    def company(self) -> Company:
        return self._company()

    @cached_property
    def topics(self) -> Topics:
        return self.keep.record(Topics, self._topics)

    @stored
    def words(self) -> sparse.csr_array:
        """Unit vectors of the words in each name, in which rare ones weigh most."""
        return self._words()

    @cached_property
    def _denials(self) -> list[Integers]:
        return [column.to_numpy() for column in self._keep_claimed("denials", self.corpus.denials)]

    @cached_property
    def _denied(self) -> sparse.csr_array:
        _, source, target = self._denials
        return matrix(source, target, (self.size, self.size))

    # What follows is slow, so `kg.discovery.mending` has a shorter way to each.

    def _edges(self) -> Edges:
        progress.report("weighing claims")
        return Edges.of(self.unrejected)

    def _information(self) -> Floats:
        return generality.information(self.holds, self.hierarchy.above, np.arange(self.size))

    def _words(self) -> sparse.csr_array:
        return tallies.words(self.concepts["name"])

    def _company(self) -> Company:
        return company(self.salience, self.salient_in, self.magnitude, self.linked)

    def _topics(self) -> Topics:
        return Topics.of(self.salience, self.vectors, self.rarity)
