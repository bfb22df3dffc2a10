"""A graph's folder: any number of readers, and one writer."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kg.errors import LitbridgeError
from kg.workspace.disk import writing_to
from kg.workspace.integrity import Damage, Inspector
from kg.workspace.manifest import DRAFT, MANIFEST, Manifest
from kg.workspace.snapshot import Snapshot
from kg.workspace.writer import Writer

_LOCK = ".litbridge-writer.lock"


class Workspace:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    def exists(self) -> bool:
        """Whether the folder holds a graph that this version can open."""
        try:
            return Manifest.read(self.path) is not None
        except LitbridgeError:
            return False

    def snapshot(self) -> Snapshot:
        """The graph as it is now."""
        if manifest := Manifest.read(self.path):
            return Snapshot(self.path, manifest)
        raise LitbridgeError(
            f"There is no graph in {self.path}. Make one with `litbridge build`, "
            "or name another folder with --graph."
        )

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        """A snapshot to answer from. If a shard is damaged, the error names it."""
        snapshot = self.snapshot()
        inspector = Inspector(self.path)
        inspector.verify(snapshot.shards)
        with inspector.naming_damage(snapshot.shards):
            yield snapshot

    def damage(self) -> list[Damage]:
        return Inspector(self.path).damage(self.snapshot().shards)

    @contextmanager
    def writer(self, *, create: bool = True, verify: bool = True) -> Iterator[Writer]:
        """Become the graph's one writer. With `create`, a new or empty folder becomes a graph.

        Only a repair should do without `verify`, which refuses a damaged graph.
        """
        from filelock import FileLock, Timeout  # Slow to import, and no reader needs it.

        if not create:
            self.snapshot()
        self._refuse_undecodable_path()
        # The system frees this lock when its process dies, so a killed build leaves none behind.
        lock = FileLock(self.path / _LOCK, timeout=0)
        try:
            with writing_to(self.path):
                self._refuse_foreign_folder()
                self.path.mkdir(parents=True, exist_ok=True)
                try:
                    lock.acquire()
                except Timeout:
                    raise LitbridgeError(
                        f"Another litbridge is writing to {self.path}. Try again when it has ended."
                    ) from None
                if not (manifest := Manifest.read(self.path)):
                    manifest = Manifest(uuid.uuid4().hex)
                    manifest.write(self.path)
            inspector = Inspector(self.path)
            if verify:
                inspector.verify(manifest.shards)
            with inspector.naming_damage(manifest.shards):
                yield Writer(self.path, manifest)
        finally:
            lock.release()

    def _refuse_undecodable_path(self) -> None:
        """polars could not open the shards again."""
        try:
            str(self.path.absolute()).encode()
        except UnicodeEncodeError:
            raise LitbridgeError(
                f"The path of {str(self.path)!r} is not UTF-8. Name another folder with --graph."
            ) from None

    def _refuse_foreign_folder(self) -> None:
        if Manifest.read(self.path) or not self.path.exists():
            return
        if any(path.name not in (_LOCK, DRAFT, MANIFEST) for path in self.path.iterdir()):
            raise LitbridgeError(
                f"{self.path} holds other files, and no graph. "
                "Name a new or empty folder with --graph."
            )
