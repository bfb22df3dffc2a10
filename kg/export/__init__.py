"""A graph, or one concept's neighbourhood, in the forms that other tools read."""

from pathlib import Path
from typing import Any

from kg.ask.scope import one_of
from kg.export import graphml, kgx, semmeddb
from kg.export.selection import select
from kg.workspace import Snapshot

_WRITERS = {"kgx": kgx.write, "graphml": graphml.write, "semmeddb": semmeddb.write}


def export(snapshot: Snapshot, format: str, out: Path, around: str | None = None) -> dict[str, Any]:
    """Write the files. Returns their paths under `files`, and counts of what they hold."""
    write = _WRITERS[one_of(_WRITERS, format, "format")]
    return write(select(snapshot, around), out)
