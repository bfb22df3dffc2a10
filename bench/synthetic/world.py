"""What synthetic documents are about: concepts, topics and words, each with a Zipfian skew."""

from collections.abc import Iterable, Mapping
from operator import attrgetter

import numpy as np
import polars as pl
from numpy.random import Generator
from numpy.typing import NDArray

from kg.records import Concept
from kg.schema import ENTITY_TYPES
from kg.workspace.tables import CONCEPTS

Numbers = NDArray[np.int64]

# Each entity type's share of the concepts in a real document, in percent.
TYPES = dict(zip(ENTITY_TYPES, (13, 28, 5, 2, 5, 4, 2, 2, 8, 1, 7, 3, 4, 10, 6), strict=True))
TOPICS, TOPIC_CONCEPTS = 2000, 500
# Of a document's concepts, these shares are its topic's and are in no vocabulary.
TOPICAL, UNLINKED = 0.42, 0.2
WORDS, PHRASES, PHRASE_WORDS = 40_000, 200_000, 9


class Zipf:
    """Ranks from 0, whose chance falls as 1 / (rank + shift), and faster past the `knee`."""

    def __init__(self, count: int, shift: float, knee: float = np.inf) -> None:
        ranks = np.arange(count)
        totals = np.cumsum(1 / (ranks + shift) / (1 + ranks / knee))
        self._bounds = totals / totals[-1]

    def draw(self, count: int, random: Generator) -> Numbers:
        return np.searchsorted(self._bounds, random.random(count))


def pick(shares: Mapping[str, float], evenly_spread: NDArray[np.float64]) -> pl.Series:
    """A name for each number from 0 to 1, so that each name has its share."""
    totals = np.cumsum(list(shares.values()))
    return pl.Series(list(shares)).gather(np.searchsorted(totals / totals[-1], evenly_spread))


def scatter(numbers: Numbers) -> NDArray[np.float64]:
    """A number from 0 to 1 that looks random, and depends only on the given one."""
    return (numbers * 2654435761 % 2**32) / 2**32


class World:
    """A concept is known by its rank. Ranks past the lexicon's are unlinked names, without end."""

    def __init__(self, concepts: Iterable[Concept]) -> None:
        random = np.random.default_rng(0)
        self._linked = _by_fame(concepts)
        self._words = _words(self._linked["name"])
        self._common = Zipf(self._linked.height, shift=1.5, knee=4000)
        self._topical = Zipf(TOPIC_CONCEPTS, shift=1.5)
        self.topics = Zipf(TOPICS, shift=5)
        specific = Zipf(self._linked.height, shift=200, knee=8000)
        self._members = specific.draw(TOPICS * TOPIC_CONCEPTS, random).reshape(TOPICS, -1)
        ranks = Zipf(len(self._words), shift=3).draw(PHRASES * PHRASE_WORDS, random)
        phrases = self._words.gather(ranks).reshape((PHRASES, PHRASE_WORDS))
        self.phrases = phrases.arr.join(" ")

    def concepts(self, topics: Numbers, random: Generator) -> Numbers:
        """For each topic, a concept that one of its documents might mention."""
        count = len(topics)
        kind = random.random(count)
        # So long a tail makes the vocabulary grow as Heaps' law says.
        names = np.minimum(50 * random.pareto(0.2, count), 2**60).astype(np.int64)
        unlinked = self._linked.height + names % len(self._words) ** 2
        topical = self._members[topics, self._topical.draw(count, random)]
        choices = [kind < TOPICAL, kind < TOPICAL + UNLINKED]
        return np.select(choices, [topical, unlinked], self._common.draw(count, random))

    def describe(self, ranks: Numbers) -> pl.DataFrame:
        """The concepts of these ranks, which are in ascending order."""
        known = self._linked.height
        names = ranks[ranks >= known] - known
        first, second = np.divmod(names, len(self._words))
        unlinked = pl.DataFrame(
            {
                "name": self._words.gather(first) + " " + self._words.gather(second),
                "type": pick(TYPES, scatter(names)),
            }
        ).with_columns(
            id=pl.format("litbridge:{}/{}", "type", pl.col("name").str.replace(" ", "_")),
            **{name: pl.lit([], CONCEPTS[name]) for name in CONCEPTS.names()[3:]},
        )
        return pl.concat([self._linked[ranks[ranks < known]], unlinked.select(CONCEPTS.names())])


def _by_fame(concepts: Iterable[Concept]) -> pl.DataFrame:
    """Those that the most vocabularies hold come first, with the types dealt in their shares."""
    listed = list(concepts)
    # polars splits text into lists much faster than it reads Python's tuples.
    lists = CONCEPTS.names()[3:]
    columns = {name: list(map(attrgetter(name), listed)) for name in CONCEPTS}
    columns |= {name: ["|".join(each) or None for each in columns[name]] for name in lists}
    table = pl.DataFrame(columns, dict.fromkeys(columns, pl.String))
    table = table.with_columns(pl.col(lists).str.split("|").fill_null([]))
    fame = pl.col("xrefs").list.len() + 10 * pl.col("id").str.starts_with("MESH:D")
    place = pl.int_range(1, pl.len() + 1).over("type") / pl.col("type").replace_strict(TYPES)
    return table.sort(-fame, "id").sort(place, "id").rechunk()


def _words(names: pl.Series) -> pl.Series:
    words = names.str.to_lowercase().str.extract_all(r"\b[a-z]{2,12}\b").explode().drop_nulls()
    return words.value_counts().sort("count", "name").reverse()["name"].head(WORDS)
