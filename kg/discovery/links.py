"""The steps that a question allows."""

from collections.abc import Collection
from functools import cached_property

from scipy import sparse

from kg.discovery.arrays import Flags, Integers, flags, rows_of
from kg.discovery.literature import Literature, Pairs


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
        if self._typed is not None:
            return self.every_pair(sources, targets)
        return self._supported(self.literature.pairs(sources, targets))

    def every_pair(self, sources: Integers, targets: Flags) -> Pairs:
        """The steps from many concepts."""
        rows = self._matrix[sources]
        found = Pairs(sources[rows_of(rows)], rows.indices, rows.data)
        return self._supported(found.at(targets[found.target]))

    def reached(self, sources: Integers) -> Flags:
        """The concepts one step from any of these."""
        if self._typed is None and self._min_support == 1:
            return self.literature.reached(sources)
        rows = self._matrix[sources]
        return flags(self.literature.size, rows.indices[rows.data >= self._min_support])

    @cached_property
    def _matrix(self) -> sparse.csr_array:
        return self.literature.together if self._typed is None else self._typed

    def _supported(self, pairs: Pairs) -> Pairs:
        return pairs.at(pairs.shared >= self._min_support) if self._min_support > 1 else pairs
