"""Where a graph is kept, and the arguments that its methods share."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from kg.workspace import Workspace

PathLike = str | os.PathLike[str]


class Folder:
    def __init__(self, path: PathLike | None = None) -> None:
        self.path = expanded(path or os.environ.get("LITBRIDGE_GRAPH") or "litbridge-graph")
        self._pinned: Workspace | None = None

    def __repr__(self) -> str:
        return f"Graph({str(self.path)!r})"

    def is_empty(self) -> bool:
        """Whether there is no graph in the folder yet, or one with no documents."""
        from kg.workspace.manifest import Manifest

        return not (Manifest.read(self.path) and self._workspace().snapshot().shards)

    def version(self) -> str:
        """A text that changes whenever an answer may: with documents, vocabularies, corrections."""
        return self._workspace().snapshot().version

    def pinned(self) -> Self:
        """This graph with the documents that it has now, for a day at most, whatever is built."""
        from kg.workspace.pinned import Pinned

        graph = type(self)(self.path)
        graph._pinned = Pinned(self.path)
        return graph

    def _workspace(self) -> Workspace:
        from kg.workspace import Workspace

        return self._pinned or Workspace(self.path)


def listed(values: str | Iterable[str] | None) -> list[str]:
    return [values] if isinstance(values, str) else list(values or ())


def all_expanded(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return list(map(expanded, [paths] if isinstance(paths, str | os.PathLike) else paths))


def expanded(path: PathLike) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:  # `~draft.txt` is a file's name, and no user's home.
        return Path(path)
