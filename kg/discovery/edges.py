"""The typed link that stands for each pair of concepts: the best that the claims make."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import polars as pl
from scipy import sparse

from kg.discovery.arrays import matrix
from kg.discovery.corpus import Corpus
from kg.stores import projection

# A drug that "treats patients" makes no fewer of them.
_UNCHANGING = ("species", "population")


class Edge(NamedTuple):
    """`documents` state it, and it is `hedged` if none goes beyond suggesting it."""

    subject: int
    predicate: str
    object: int
    sign: int
    hedged: bool
    documents: int
    confidence: float


class Edges:
    def __init__(self, every: pl.DataFrame, size: int) -> None:
        self._every, self._size = every, size
        ends = "subject", "object"
        key = pl.min_horizontal(ends).cast(pl.Int64) * size + pl.max_horizontal(ends)
        best = every.with_columns(key=key).unique("key", keep="first").sort("key")
        self._best, self._keys = best.drop("key"), best["key"].to_numpy()

    @classmethod
    def of(cls, corpus: Corpus) -> "Edges":
        documents = corpus.documents.select(
            "year", "layer", id=pl.int_range(pl.len(), dtype=pl.Int32)
        )
        changes = ~pl.lit(corpus.concepts["type"].is_in(_UNCHANGING)).gather(pl.col("object"))
        stating = pl.col("support") + pl.col("hedged")
        raising, lowering = (
            (stating * (pl.col("sign") == s)).sum().over("subject", "object") for s in (1, -1)
        )
        opposite = pl.when(sign=1).then(lowering).when(sign=-1).then(raising).otherwise(0)
        every = (
            projection.edges(corpus.claims.lazy(), documents.lazy())
            .with_columns(
                sign=pl.col("sign") * changes,
                hedged=pl.col("support") == 0,
                documents=stating,
                # Papers that deny an edge, or find its opposite, take their share of the belief.
                confidence=pl.col("confidence") * stating / (stating + pl.col("denied") + opposite),
            )
            # A link with a direction says more than one without, however often that is stated.
            .sort(
                pl.col("sign") == 0,
                -pl.col("support"),
                -pl.col("documents"),
                -pl.col("confidence"),
                *("predicate", "subject", "object"),
            )
            .select(Edge._fields)
        )
        return cls(every.collect(), corpus.concepts.height)

    def only(self, predicates: Collection[str]) -> "Edges":
        return Edges(self._every.filter(pl.col("predicate").is_in(list(predicates))), self._size)

    def between(self, x: int, y: int) -> Edge | None:
        key = int(min(x, y)) * self._size + int(max(x, y))
        place = int(self._keys.searchsorted(key))
        return Edge(*self._best.row(place)) if key in self._keys[place : place + 1] else None

    @cached_property
    def stated(self) -> sparse.csr_array:
        """The documents that state each pair's edge."""
        return self._matrix(self._best)

    @cached_property
    def signed(self) -> sparse.csr_array:
        """The same, for the edges that have a sign."""
        return self._matrix(self._best.filter(pl.col("sign") != 0))

    def _matrix(self, edges: pl.DataFrame) -> sparse.csr_array:
        half = matrix(
            edges["subject"], edges["object"], (self._size, self._size), edges["documents"]
        )
        return (half + half.T).tocsr()
