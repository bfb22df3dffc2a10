"""What follows from a graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from litbridge.graph.folder import Folder

if TYPE_CHECKING:
    from kg.discovery import results


class Discovering(Folder):
    def discover(
        self,
        a: str,
        c: str | None = None,
        *,
        type: str | None = None,
        before: int | None = None,
        top: int = 20,
        hops: int = 1,
        ranker: str = "jaccard",
    ) -> list[results.Hypothesis] | list[results.Path]:
        """Rank the concepts that `a` may lead to or, given `c`, the paths from `a` to `c`."""
        from kg.discovery import discover

        with self._workspace().reading() as snapshot:
            return discover(
                snapshot, a, c, type=type, before=before, top=top, hops=hops, ranker=ranker
            )
