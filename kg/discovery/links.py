"""The steps that a question allows."""

from collections.abc import Collection, Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from kg.discovery.arrays import Flags, Integers, blocks, only
from kg.discovery.literature import Literature, Pairs

_BATCH = 500_000  # steps


class Links:
    """With `predicates` or `signed`, a step needs such a claim, and its support is the claim's."""

    def __init__(
        self,
        literature: Literature,
        min_support: int = 1,
        predicates: Collection[str] = (),
        signed: bool = False,
    ) -> None:
        self.literature, self._min_support = literature, min_support
        self.edges = literature.edges.only(predicates) if predicates else literature.edges
        self._typed = self.edges.signed if signed else self.edges.stated if predicates else None

    def pairs(self, sources: Integers, targets: Flags) -> Pairs:
        """The steps from a few concepts."""
        if self._typed is None:
            return self._supported(self.literature.pairs(sources, targets))
        return self._looked_up(sources, targets)

    def batches(self, sources: Integers, targets: Flags) -> Iterator[Pairs]:
        """The steps from many concepts. Those from a hub's neighbours are most of the graph."""
        for part in blocks(np.diff(self._matrix.indptr)[sources], _BATCH):
            yield self._looked_up(sources[part], targets)

    def reached(self, sources: Integers) -> Flags:
        """The concepts one step from any of these."""
        if self._typed is None and self._min_support == 1:
            return self.literature.reached(sources)
        reached = np.zeros(self.literature.size, bool)
        for pairs in self.batches(sources, ~reached):
            reached[pairs.target] = True
        return reached

    def _looked_up(self, sources: Integers, targets: Flags) -> Pairs:
        rows = self._matrix[sources]
        rows = only(rows, targets.take(rows.indices) & (rows.data >= self._min_support))
        return Pairs(np.repeat(sources, np.diff(rows.indptr)), rows.indices, rows.data)

    @cached_property
    def _matrix(self) -> sparse.csr_array:
        return self.literature.together if self._typed is None else self._typed

    def _supported(self, pairs: Pairs) -> Pairs:
        return pairs.at(pairs.shared >= self._min_support) if self._min_support > 1 else pairs
