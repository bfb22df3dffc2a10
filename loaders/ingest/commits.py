"""Gathers the workers' rows into shards."""

import time
from collections.abc import Mapping

import polars as pl

from kg.workspace import Writer
from kg.workspace.tables import STORED, Tables

# A killed build loses at most this much work. An abstract's rows take about 15 kB in memory.
COMMIT_SECONDS = 30
COMMIT_BYTES = 48_000_000


class Committer:
    def __init__(self, writer: Writer, versions: Mapping[str, str]) -> None:
        self._writer = writer
        self._versions = versions
        self._waiting: list[Tables] = []
        self._bytes = 0.0
        self._due = time.monotonic() + COMMIT_SECONDS

    def add(self, tables: Tables) -> None:
        if tables["documents"].height:
            self._waiting.append(tables)
            self._bytes += sum(rows.estimated_size() for rows in tables.values())

    def commit_if_due(self) -> None:
        if self._waiting and (self._bytes >= COMMIT_BYTES or time.monotonic() > self._due):
            self.commit()
            self._writer.merge(finished=False)

    def commit(self) -> None:
        # Taken off the list first, so that an interrupted commit is never tried twice.
        parts, self._waiting, self._bytes = self._waiting, [], 0
        if parts:
            tables = {table: pl.concat(part[table] for part in parts) for table in STORED}
            self._writer.add_tables(tables, self._versions)
        self._due = time.monotonic() + COMMIT_SECONDS
