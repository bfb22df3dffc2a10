"""What a snapshot offers to those who work things out from it: caches that follow its version."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import polars as pl

from kg import progress
from kg.workspace import caches
from kg.workspace.caches import Build, Value, digest
from kg.workspace.manifest import Shard

Made = TypeVar("Made")

_MERGED = 16  # small shards that may just have become one


class Deriving:
    """A `name` must change whenever what it stands for would be made differently."""

    def __init__(self, root: Path, shards: Sequence[Shard], version: str) -> None:
        self.root, self.shards, self.version = root, shards, version

    def remember(self, name: str, make: Callable[[], Value]) -> Value:
        """A value that this process works out once for this version."""
        return caches.in_memory(self.root, name, self.version, make)

    def table(self, name: str, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        """A table that is worked out once for this version, and mapped from disk."""
        return self.remember(name, lambda: caches.mapped(self.root, name, self.version, make))

    def derived(self, name: str, build: Build) -> Path:
        """A cached file or folder for this version. `build` must create the path it is given."""
        return caches.on_disk(self.root, name, self.version, build)

    def shard_tables(
        self, name: str, make: Callable[[Shard], pl.DataFrame], stage: str
    ) -> list[pl.DataFrame]:
        """A `table` for each shard's live rows, whatever other shards come and go."""
        return self.remember(name, lambda: self._each_shard(caches.mapped, name, make, stage))

    def per_shard(self, name: str, build: Callable[[Shard, Path], None], stage: str) -> list[Path]:
        """What `shard_tables` is to `table`, this is to `derived`."""
        return self._each_shard(caches.on_disk, name, build, stage)

    def _each_shard(
        self, cache: Callable[..., Made], name: str, work: Callable[..., object], stage: str
    ) -> list[Made]:
        def reported(done: int, *arguments: object) -> object:
            progress.report(stage, done, len(self.shards))
            return work(self.shards[done], *arguments)

        # A reader of the last manifest may need as many again, and more if they were merged.
        keep = caches.VERSIONS * len(self.shards) + _MERGED
        return [
            cache(self.root, name, digest((shard.name, shard.dead)), partial(reported, done), keep)
            for done, shard in enumerate(self.shards)
        ]
