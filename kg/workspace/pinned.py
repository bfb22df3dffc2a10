"""A workspace that a reader sees as it was at one moment."""

from pathlib import Path

from kg.workspace.manifest import Manifest
from kg.workspace.snapshot import Snapshot
from kg.workspace.workspace import Workspace


class Pinned(Workspace):
    """Its documents stay the same while a build adds more. Corrections show at once."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._manifest = Manifest.read(path)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.path, self._manifest) if self._manifest else super().snapshot()
