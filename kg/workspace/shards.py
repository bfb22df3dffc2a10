"""The shards on disk: written once, scanned without their dead rows, and swept when unused."""

import io
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from kg.errors import LitbridgeError
from kg.workspace.disk import flush_folder, write_durably
from kg.workspace.manifest import Shard
from kg.workspace.tables import STORED

# A reader may still hold an older manifest, so a shard outlives its last mention by a day.
GRACE_SECONDS = 24 * 3600

_UNREADABLE = (OSError, pl.exceptions.PolarsError)


class Shards:
    def __init__(self, root: Path) -> None:
        self.folder = root.absolute() / "shards"

    def file(self, shard: Shard, table: str) -> Path:
        return self.folder / shard.name / f"{table}.parquet"

    def write(
        self,
        tables: Mapping[str, pl.DataFrame],
        model: str,
        vocabulary: str,
        source: str | None = None,
    ) -> Shard:
        """Store a new shard. No reader sees it until a manifest names it."""
        shard = Shard(
            uuid.uuid4().hex, model, vocabulary, tables["documents"].height, source=source
        )
        (self.folder / shard.name).mkdir(parents=True)
        for table, rows in tables.items():
            rows.write_parquet(content := io.BytesIO())
            write_durably(self.file(shard, table), content.getvalue())
        flush_folder(self.folder / shard.name)
        flush_folder(self.folder)
        return shard

    def scan(self, shards: Sequence[Shard], table: str) -> pl.LazyFrame:
        """The live rows of one table. A paper has one row, however many sources know of it."""
        imported = [shard for shard in shards if shard.source]
        sources = {shard.source for shard in shards}
        if table != "documents" or len(sources) < 2:
            return self._live(shards, table)
        extracted = self._live([shard for shard in shards if not shard.source], table)
        cited = self._live(imported, table).join(extracted, on="id", how="anti")
        if len(sources - {None}) > 1:
            cited = cited.group_by("id").agg(
                pl.col("year", "title", "text").max(), pl.exclude("year", "title", "text").first()
            )
        return pl.concat([extracted, cited.select(STORED[table].names())])

    def compact(self, shard: Shard) -> Shard:
        """A copy of the shard without its dead rows."""
        tables = {table: self.scan([shard], table).collect() for table in STORED}
        return self.write(tables, shard.model, shard.vocabulary, shard.source)

    def retire(self, shard: Shard) -> None:
        """Start the grace period of a shard that the manifest is about to drop."""
        (self.folder / shard.name / "retired").touch()

    def sweep(self, live: Iterable[Shard]) -> None:
        """Delete retired shards, and those of killed builds, once their grace has run out."""
        names = {shard.name for shard in live}
        for path in self.folder.glob("*"):
            if path.name not in names and time.time() - path.stat().st_mtime > GRACE_SECONDS:
                shutil.rmtree(path, ignore_errors=True)

    @contextmanager
    def naming_damage(self, shards: Sequence[Shard]) -> Iterator[None]:
        """Blame a failure on a file that cannot be read, if there is one."""
        try:
            yield
        except _UNREADABLE:
            for file in (self.file(shard, table) for shard in shards for table in STORED):
                try:
                    pl.read_parquet(file, glob=False)
                except _UNREADABLE as error:
                    raise LitbridgeError(
                        f"{file} is missing or damaged. Restore it, or build into a new folder."
                    ) from error
            raise

    def _live(self, shards: Sequence[Shard], table: str) -> pl.LazyFrame:
        parts = [_without(s.dead, self._scan([s], table), table) for s in shards if s.dead]
        if whole := [shard for shard in shards if not shard.dead]:
            parts.append(self._scan(whole, table))
        return pl.concat(parts) if parts else pl.LazyFrame(schema=STORED[table])

    def _scan(self, shards: Sequence[Shard], table: str) -> pl.LazyFrame:
        files = [self.file(shard, table) for shard in shards]
        return pl.scan_parquet(files, glob=False, hive_partitioning=False)


def _without(dead: Sequence[str], rows: pl.LazyFrame, table: str) -> pl.LazyFrame:
    if table != "concepts":
        return rows.filter(~pl.col("id" if table == "documents" else "document").is_in(dead))
    users = pl.col("documents").list.filter(~pl.element().is_in(dead))
    return rows.with_columns(users, uses=users.list.len()).filter(pl.col("uses") > 0)
