"""Putting documents into a graph, and taking them out."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from litbridge.graph.folder import Folder, PathLike, expanded

if TYPE_CHECKING:
    from loaders.ingest import Progress, Summary


class Building(Folder):
    def build(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        layer: str | None = None,
        workers: int | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Summary:
        """Add the documents in these files and folders. Only new and revised ones are extracted."""
        from extract.pipeline import versions
        from loaders import files
        from loaders.ingest import ingest

        paths = [paths] if isinstance(paths, str | os.PathLike) else paths
        records = files.read(map(expanded, paths))
        return ingest(
            records, self._workspace(), versions(), layer=layer, workers=workers, progress=progress
        )

    def remove(self, ids: str | Iterable[str]) -> list[str]:
        """Take documents out with all their evidence. Returns the ids of those that were there."""
        workspace = self._workspace()
        workspace.snapshot()  # A writer would make the graph that a mistyped path lacks.
        with workspace.writer() as writer:
            return writer.remove([ids] if isinstance(ids, str) else ids)
