"""The shards on disk: written once, scanned without their dead rows, and swept when unused."""

import io
import os
import shutil
import time
import uuid
import zlib
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import polars as pl

from kg.workspace.disk import flush_folder, write_durably
from kg.workspace.manifest import Shard
from kg.workspace.tables import STORED, Tables

# A reader may still hold an older manifest, so a shard outlives its last mention by a day.
GRACE_SECONDS = 24 * 3600
# Rows lie in the order of their documents, so a filter on those skips most row groups.
_ROW_GROUP_DOCUMENTS = 1000


class Shards:
    def __init__(self, root: Path) -> None:
        self.folder = root.absolute() / "shards"

    def file(self, shard: Shard, table: str) -> Path:
        return self.folder / shard.name / f"{table}.parquet"

    def size(self, shard: Shard) -> int:
        return sum(file.stat().st_size for file in (self.folder / shard.name).glob("*.parquet"))

    def write(
        self, tables: Tables, model: str, vocabulary: str, source: str | None = None
    ) -> Shard:
        """Store a new shard. No reader sees it until a manifest names it."""
        documents = tables["documents"].height
        shard = Shard(uuid.uuid4().hex, model, vocabulary, documents, source=source)
        groups = max(documents // _ROW_GROUP_DOCUMENTS, 1)
        checksums = {}
        (folder := self.folder / shard.name).mkdir(parents=True)
        try:
            for table in STORED:
                rows = _arranged(tables[table], table)
                rows.write_parquet(buffer := io.BytesIO(), row_group_size=rows.height // groups + 1)
                write_durably(self.file(shard, table), content := buffer.getvalue())
                checksums[table] = checksum(content)
            flush_folder(folder)
            flush_folder(self.folder)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)  # A full disk needs the room.
            raise
        return replace(shard, checksums=checksums)

    def rewrite(self, shards: Sequence[Shard]) -> Shard:
        """One shard with the live rows of several that were made alike."""
        tables = {table: self.scan(shards, table).collect() for table in STORED}
        return self.write(tables, shards[0].model, shards[0].vocabulary, shards[0].source)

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

    def retire(self, shard: Shard) -> None:
        """Start the grace period of a shard that the manifest is about to drop."""
        with suppress(FileNotFoundError):
            os.utime(self.folder / shard.name)

    def sweep(self, live: Iterable[Shard]) -> None:
        """Delete retired shards, and those of killed builds, once their grace has run out."""
        names = {shard.name for shard in live}
        for path in self.folder.glob("*"):
            if path.name not in names and time.time() - path.stat().st_mtime > GRACE_SECONDS:
                shutil.rmtree(path, ignore_errors=True)

    def _live(self, shards: Sequence[Shard], table: str) -> pl.LazyFrame:
        parts = [_without(s.dead, self._scan([s], table), table) for s in shards if s.dead]
        if whole := [shard for shard in shards if not shard.dead]:
            parts.append(self._scan(whole, table))
        return pl.concat(parts) if parts else pl.LazyFrame(schema=STORED[table])

    def _scan(self, shards: Sequence[Shard], table: str) -> pl.LazyFrame:
        files = [self.file(shard, table) for shard in shards]
        return pl.scan_parquet(files, glob=False, hive_partitioning=False)


def among(column: str, ids: Collection[str]) -> pl.Expr:
    """A test for these ids. The range lets a scan pass over rows that lie outside it."""
    first, last = (pl.lit(bound(ids, default="")) for bound in (min, max))
    listed = pl.Series(list(ids), dtype=pl.String).implode()
    return pl.col(column).is_between(first, last) & pl.col(column).is_in(listed)


def checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def _arranged(rows: pl.DataFrame, table: str) -> pl.DataFrame:
    """In order, and with one row for each variant of a concept."""
    if table != "concepts":
        return rows.sort(_document_column(table), maintain_order=True)
    users = pl.col("documents").explode().sort()
    variants = rows.group_by("id", "variant").agg(
        pl.exclude("documents", "uses").first(), users, pl.sum("uses")
    )
    return variants.sort("id", "variant").select(rows.columns)


def _document_column(table: str) -> str:
    return "id" if table == "documents" else "document"


def _without(dead: Sequence[str], rows: pl.LazyFrame, table: str) -> pl.LazyFrame:
    if table != "concepts":
        return rows.filter(~pl.col(_document_column(table)).is_in(dead))
    users = pl.col("documents").list.filter(~pl.element().is_in(dead))
    return rows.with_columns(users, uses=users.list.len()).filter(pl.col("uses") > 0)
