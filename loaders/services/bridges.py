"""The B terms of a topic: what its papers dwell on, and the rest of PubMed seldom does."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, zip_longest
from typing import TypedDict, TypeVar

import polars as pl

from kg.ask import scope
from kg.records import Concept
from kg.vocabulary import Lexicon
from kg.workspace import Snapshot

T = TypeVar("T")

# The kinds of concept that can carry an effect. They take turns, since a disease's commonest
# companions are all other diseases, and a drug's other drugs.
_KINDS = (
    ("biological_process", "molecular_function"),
    ("gene", "metabolite", "cell"),
    ("disease",),
    ("drug", "chemical"),
)
# Each candidate costs a request. So many are counted for each term that is wanted.
_CANDIDATES_PER_TERM = 4
_FEWEST_SHARED = 2
_FEWEST_ELSEWHERE = 3
_ALL_OF_PUBMED = 40_000_000  # Only its logarithm matters.


class Bridge(TypedDict):
    """`shared` counts the topic's papers that mention it, and `papers` the others in PubMed."""

    id: str
    name: str
    type: str
    shared: int
    papers: int
    chosen: bool


def candidates(
    snapshot: Snapshot, lexicon: Lexicon, topic: Concept, papers: list[str], wanted: int
) -> list[tuple[Concept, int]]:
    """The commonest concepts of each kind in the topic's papers, less its own kin, with counts."""
    among = scope.witnesses(snapshot, None).filter(pl.col("id").is_in(papers))
    counts = (
        scope.mentions(snapshot, among)
        .group_by("concept")
        .agg(shared=pl.col("document").n_unique())
        .filter(pl.col("shared") >= _FEWEST_SHARED)
        .sort("shared", "concept", descending=[True, False])
        .collect()
    )
    above = {topic.id} | lexicon.ancestors(topic.id)
    found = [
        (concept, shared)
        for id_, shared in counts.iter_rows()
        if (concept := lexicon.concept(id_))
        and id_ not in above
        and topic.id not in lexicon.ancestors(id_)
    ]
    return _in_turn(found, lambda pair: pair[0].type)[: wanted * _CANDIDATES_PER_TERM]


def ranked(bridges: Iterable[Bridge], fetched: int, found: int) -> list[Bridge]:
    """Most specific first in each kind. `fetched` of the topic's `found` papers were read.

    A term with hardly any papers outside the topic leads nowhere, and is left out.
    """

    def specificity(bridge: Bridge) -> float:
        share = bridge["shared"] / fetched
        share_elsewhere = (bridge["papers"] + share * found) / _ALL_OF_PUBMED
        # Pointwise mutual information, which alone would favour a chance mention of a rare name.
        return math.log(share / share_elsewhere) * math.log1p(bridge["shared"])

    useful = (b for b in bridges if b["papers"] >= _FEWEST_ELSEWHERE and specificity(b) > 0)
    return _in_turn(sorted(useful, key=specificity, reverse=True), lambda bridge: bridge["type"])


def _in_turn(items: Sequence[T], type_of: Callable[[T], str]) -> list[T]:
    queues = ([item for item in items if type_of(item) in kind] for kind in _KINDS)
    return [item for item in chain.from_iterable(zip_longest(*queues)) if item is not None]
