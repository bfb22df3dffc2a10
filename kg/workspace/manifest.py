"""The manifest names the shards that make up a graph. Replacing it is the only commit."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from kg.versioned import read_versioned
from kg.workspace.disk import draft_of, replace_durably

FORMAT = 1
MANIFEST = "manifest.json"
DRAFT = draft_of(Path(MANIFEST)).name


@dataclass(frozen=True, slots=True)
class Shard:
    """A folder of tables, and what made it. `dead` lists its documents since revised or removed.

    A shard with a `source` holds claims imported from there, and none that were extracted.
    `checksums` has one for each table, or none at all.
    """

    name: str
    model: str
    vocabulary: str
    documents: int
    dead: tuple[str, ...] = ()
    source: str | None = None
    checksums: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Manifest:
    identity: str
    shards: tuple[Shard, ...] = ()

    @classmethod
    def read(cls, root: Path) -> "Manifest | None":
        """The manifest of the folder `root`, or None if it has none."""
        return read_versioned(
            root / MANIFEST, FORMAT, cls._parse, "Restore it, or name another folder with --graph."
        )

    @classmethod
    def _parse(cls, stored: Any) -> "Manifest":
        shards = (Shard(**{**s, "dead": tuple(s["dead"])}) for s in stored["shards"])
        return cls(stored["identity"], tuple(shards))

    def write(self, root: Path) -> None:
        content = json.dumps({"format": FORMAT, **asdict(self)}, indent=1)
        replace_durably(root / MANIFEST, f"{content}\n".encode())
