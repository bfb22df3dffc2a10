"""The workspace: immutable Parquet shards under one manifest."""

from kg.workspace.rows import fingerprint
from kg.workspace.snapshot import Snapshot
from kg.workspace.workspace import Workspace
from kg.workspace.writer import Writer

__all__ = ["Snapshot", "Workspace", "Writer", "fingerprint"]
