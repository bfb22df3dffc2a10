"""Whether the shards are as they were written. Parquet alone can read a changed byte as data."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, TypedDict

import polars as pl

from kg.errors import LitbridgeError
from kg.workspace.manifest import Shard
from kg.workspace.shards import Shards, checksum
from kg.workspace.tables import STORED

_UNREADABLE = (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException)


class Damage(TypedDict):
    """A shard's `documents` are `recoverable` if they can be extracted again from its own text."""

    shard: str
    file: str
    problem: Literal["missing", "damaged"]
    documents: int
    recoverable: bool


class Inspector:
    def __init__(self, root: Path) -> None:
        self._shards = Shards(root)
        # The states in which shards' files were found sound, one a line.
        self._record = root / "derived" / "sound.txt"

    def damage(self, shards: Sequence[Shard]) -> list[Damage]:
        """Read every byte. Damage that left a file's dates alone is refused from then on."""
        if found := [damage for shard in shards for damage in self._damage(shard)]:
            with suppress(OSError):
                self._record.unlink()
        return found

    def verify(self, shards: Sequence[Shard]) -> None:
        """Refuse damaged shards, reading only those that have changed since they were sound."""
        states = {self._state(shard): shard for shard in shards if shard.checksums}
        sound = set()
        with suppress(OSError):
            sound = set(self._record.read_text("ascii", "replace").splitlines())
        if unknown := [shard for state, shard in states.items() if state not in sound]:
            self._refuse_damage(unknown)
            # A folder may be read-only, and a torn record only causes another reading.
            with suppress(OSError):
                self._record.parent.mkdir(exist_ok=True)
                self._record.write_text("\n".join(states), "ascii")

    @contextmanager
    def naming_damage(self, shards: Sequence[Shard]) -> Iterator[None]:
        """Blame a failure on a damaged file, if there is one."""
        try:
            yield
        except _UNREADABLE:
            self._refuse_damage(shards)
            raise

    def _refuse_damage(self, shards: Sequence[Shard]) -> None:
        if found := self.damage(shards):
            raise LitbridgeError(
                f"{found[0]['file']} is {found[0]['problem']}. "
                "Restore it, or run `litbridge build --repair`."
            )

    def _state(self, shard: Shard) -> str:
        try:
            files = [self._shards.file(shard, table).stat() for table in STORED]
        except FileNotFoundError:
            return "missing"
        return f"{shard.name} {[(f.st_size, f.st_mtime_ns, f.st_ctime_ns) for f in files]}"

    def _damage(self, shard: Shard) -> Iterator[Damage]:
        unsound = [table for table in STORED if not self._is_sound(shard, table)]
        for file in (self._shards.file(shard, table) for table in unsound):
            yield Damage(
                shard=shard.name,
                file=str(file),
                problem="damaged" if file.exists() else "missing",
                documents=shard.documents - len(shard.dead),
                recoverable=not shard.source and "documents" not in unsound,
            )

    def _is_sound(self, shard: Shard, table: str) -> bool:
        try:
            content = self._shards.file(shard, table).read_bytes()
        except FileNotFoundError:  # A file that merely may not be read is no damage to repair.
            return False
        if shard.checksums:
            return checksum(content) == shard.checksums.get(table)
        try:
            return pl.read_parquet(content).schema == STORED[table]
        except _UNREADABLE:
            return False
