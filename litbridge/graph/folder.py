"""Where a graph is kept."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kg.workspace import Workspace

PathLike = str | os.PathLike[str]


class Folder:
    def __init__(self, path: PathLike | None = None) -> None:
        self.path = expanded(path or os.environ.get("LITBRIDGE_GRAPH") or "litbridge-graph")

    def __repr__(self) -> str:
        return f"Graph({str(self.path)!r})"

    def _workspace(self) -> Workspace:
        from kg.workspace import Workspace

        return Workspace(self.path)


def expanded(path: PathLike) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:  # `~draft.txt` is a file's name, and no user's home.
        return Path(path)
