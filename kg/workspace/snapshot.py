"""One consistent state of a graph, which later writes leave alone."""

import hashlib
import shutil
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import polars as pl
from filelock import FileLock

from kg.workspace.disk import writing_to
from kg.workspace.manifest import Manifest
from kg.workspace.shards import Shards
from kg.workspace.tables import CONCEPTS


class Snapshot:
    """The live rows of a workspace's tables, in no particular order."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self._root = root.absolute()
        self.shards = manifest.shards
        self.identity = manifest.identity
        self.version = hashlib.blake2b(repr(manifest).encode(), digest_size=8).hexdigest()

    @cached_property
    def documents(self) -> pl.LazyFrame:
        return self._scan("documents")

    @cached_property
    def concepts(self) -> pl.LazyFrame:
        """Each concept as most of its documents describe it."""
        return (
            self._scan("concepts")
            .group_by("id", "variant")
            .agg(pl.col(CONCEPTS.names()[1:]).first(), pl.sum("uses"))
            .sort("id", "uses", "variant")
            .unique("id", keep="last", maintain_order=True)
            .select(CONCEPTS.names())
        )

    @cached_property
    def mentions(self) -> pl.LazyFrame:
        return self._scan("mentions")

    @cached_property
    def claims(self) -> pl.LazyFrame:
        return self._scan("claims")

    @cached_property
    def events(self) -> pl.LazyFrame:
        return self._scan("events")

    def derived(self, name: str, build: Callable[[Path], None]) -> Path:
        """A cached file or folder for this version. `build` must create the path it is given."""
        home = self._root / "derived" / name
        ready = home / self.version
        if not ready.exists():
            with writing_to(self._root):
                home.mkdir(parents=True, exist_ok=True)
                with FileLock(home / "lock"):
                    if not ready.exists():
                        _build_in_place(ready, name, build)
        return ready / name

    def _scan(self, table: str) -> pl.LazyFrame:
        return Shards(self._root).scan(self.shards, table)


def _build_in_place(ready: Path, name: str, build: Callable[[Path], None]) -> None:
    draft = ready.with_name("draft")
    shutil.rmtree(draft, ignore_errors=True)
    # The latest of the older versions stays: a reader may have just been given its path.
    older = [path for path in ready.parent.iterdir() if path.is_dir()]
    for stale in sorted(older, key=lambda path: path.stat().st_mtime_ns)[:-1]:
        shutil.rmtree(stale, ignore_errors=True)
    draft.mkdir()
    try:
        build(draft / name)
        draft.rename(ready)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
