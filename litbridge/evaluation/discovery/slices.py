"""A graph cut in time: what was known before a year, and which links came after."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kg.discovery.arrays import Flags, Floats, Integers
from kg.discovery.links import Links
from kg.discovery.novelty import Knowledge
from kg.discovery.outlook import Outlook
from kg.discovery.shelf import literature_before
from kg.errors import LitbridgeError
from kg.workspace import Snapshot

# The documents that a start needs before the cut-off, and after it.
_EARLIER, _LATER = 10, 5
# A specific link is in this many later documents, and this many times as many as by chance.
_REPEATED, _LIFT = 2, 3


class Case(NamedTuple):
    """`links` flags the concepts that were new to the start and later met it, for each of KINDS.

    Some of them are no candidates, since no path reaches them. They count as missed.
    """

    outlook: Outlook
    candidates: Integers
    links: dict[str, Flags]


KINDS = ("specific", "any")


class Slice:
    def __init__(self, snapshot: Snapshot, cutoff: int) -> None:
        self.cutoff, self._knowledge = cutoff, Knowledge(snapshot, cutoff)
        self.earlier = literature_before(snapshot, cutoff)
        whole = literature_before(snapshot, None)
        rows = np.flatnonzero((whole.documents["year"] >= cutoff).fill_null(False))
        columns = [whole.number(id) for id in self.earlier.concepts["id"]]
        # Later documents by earlier concepts.
        self.later = whole.holds[rows][:, columns]
        self._held_by = self.later.T.tocsr()
        self._frequency = np.diff(self._held_by.indptr)
        self.starts = np.flatnonzero(
            self.earlier.linked & (self.earlier.frequency >= _EARLIER) & (self._frequency >= _LATER)
        )
        if not len(self.starts):
            raise LitbridgeError(
                f"No concept is in {_EARLIER} documents before {cutoff} and in {_LATER} from then "
                f"on: the graph has {self.earlier.documents.height:,} earlier documents and "
                f"{len(rows):,} later ones. Choose another cut-off, or add documents."
            )

    def cases(self, most: int) -> Iterator[Case]:
        """Starts drawn at random, always the same."""
        links, everything = Links(self.earlier), np.ones(self.earlier.size, bool)
        for start in np.random.default_rng(0).permutation(self.starts)[:most].tolist():
            outlook = Outlook(links, start, everything)
            new = self._knowledge.targets(self.earlier, start)
            met = (self._held_by[[start]] @ self.later).toarray()[0] * new
            specific = (met >= _REPEATED) & (met >= _LIFT * self._chance(self._frequency[start]))
            candidates = np.flatnonzero(new & links.reached(outlook.first.target))
            if len(candidates):
                yield Case(outlook, candidates, {"specific": specific, "any": met > 0})

    def company(self, x: int, y: int) -> Floats:
        """What each concept tells of the later documents on two others: the share of them that it
        is in, times the logarithm of its excess over chance, where that is great."""
        both = self._held_by[[x]].multiply(self._held_by[[y]])
        met = (both @ self.later).toarray()[0]
        excess = met / self._chance(both.nnz).clip(min=1e-9)
        return np.asarray(met / both.nnz * np.log((excess / _LIFT).clip(min=1)))

    def _chance(self, documents: int) -> Floats:
        """In how many of so many later documents each concept would be by chance."""
        return np.asarray(self._frequency / self.later.shape[0] * documents)
