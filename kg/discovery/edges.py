"""The typed link that stands for each pair of concepts: the best that the claims make."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import polars as pl
from scipy import sparse

from kg.discovery.arrays import Integers, matrix
from kg.discovery.corpus import ENDS, Corpus, mapped
from kg.stores import projection

# A drug that "treats patients" makes no fewer of them.
_UNCHANGING = ("species", "population")
_PAIR = pl.min_horizontal(ENDS).cast(pl.Int64) * 2**32 + pl.max_horizontal(ENDS)


class Edge(NamedTuple):
    """`documents` state it, and it is `hedged` if none goes beyond suggesting it."""

    subject: int
    predicate: str
    object: int
    sign: int
    hedged: bool
    documents: int
    confidence: float


@dataclass(frozen=True)
class Edges:
    # The fields of each `Edge`, then a number for its `pair`. Sorted by that, then best first.
    every: pl.DataFrame
    # The documents that state each pair's best edge, and the same for those that have a sign.
    stated: sparse.csr_array
    signed: sparse.csr_array

    @classmethod
    def of(cls, corpus: Corpus) -> "Edges":
        return cls._of(_tabulated(corpus), corpus.concepts.height)

    def mended(
        self, claims: pl.DataFrame, corpus: Corpus, numbers: Integers | None = None
    ) -> "Edges":
        """The edges of a corpus that has lost or gained these claims. Only their pairs are weighed.

        `numbers` has each concept's number in that corpus, or -1, if they have changed.
        """
        every = self.every
        if numbers is not None:
            every = mapped(every, numbers, *ENDS).with_columns(pair=_PAIR)
        pairs = claims.select(_PAIR).to_series().implode()
        afresh = _tabulated(replace(corpus, claims=corpus.claims.filter(_PAIR.is_in(pairs))))
        every = every.filter(~pl.col("pair").is_in(pairs)).merge_sorted(afresh, "pair")
        return self._of(every, corpus.concepts.height)

    def only(self, predicates: Collection[str]) -> "Edges":
        every = self.every.filter(pl.col("predicate").is_in(list(predicates)))
        return self._of(every, self.stated.shape[0])

    def between(self, x: int, y: int) -> Edge | None:
        pair = int(min(x, y)) * 2**32 + int(max(x, y))
        place = int(self._pairs.searchsorted(pair))
        if place == len(self._pairs) or self._pairs[place] != pair:
            return None
        return Edge(*self.every.row(place)[:-1])

    @cached_property
    def _pairs(self) -> Integers:
        return self.every["pair"].to_numpy()

    @classmethod
    def _of(cls, every: pl.DataFrame, size: int) -> "Edges":
        def symmetric(edges: pl.DataFrame) -> sparse.csr_array:
            half = matrix(edges["subject"], edges["object"], (size, size), edges["documents"])
            return (half + half.T).tocsr()

        is_best = pl.col("pair").ne_missing(pl.col("pair").shift())
        best = every.select(*ENDS, "documents", "sign", "pair").filter(is_best)
        return cls(every, symmetric(best), symmetric(best.filter(pl.col("sign") != 0)))


def _tabulated(corpus: Corpus) -> pl.DataFrame:
    documents = corpus.documents.select("year", "layer", id=pl.int_range(pl.len(), dtype=pl.Int32))
    changes = ~pl.lit(corpus.concepts["type"].is_in(_UNCHANGING)).gather(pl.col("object"))
    stating = pl.col("support") + pl.col("hedged")
    raising, lowering = ((stating * (pl.col("sign") == s)).sum().over(ENDS) for s in (1, -1))
    opposite = pl.when(sign=1).then(lowering).when(sign=-1).then(raising).otherwise(0)
    return (
        projection.edges(corpus.claims.lazy(), documents.lazy())
        .with_columns(
            pair=_PAIR,
            sign=(pl.col("sign") * changes).cast(pl.Int8),
            hedged=pl.col("support") == 0,
            documents=stating.cast(pl.Int32),
            # Papers that deny an edge, or find its opposite, take their share of the belief.
            confidence=pl.col("confidence") * stating / (stating + pl.col("denied") + opposite),
        )
        # A link with a direction says more than one without, however often that is stated.
        .sort(
            "pair",
            pl.col("sign") == 0,
            -pl.col("support"),
            -pl.col("documents"),
            -pl.col("confidence"),
            *("predicate", "subject"),
        )
        .select(*Edge._fields, "pair")
        .collect()
    )
