"""A file of users' own records, kept beside the shards. It outlasts every build."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from kg.versioned import read_versioned
from kg.workspace.disk import replace_durably, writing_to

if TYPE_CHECKING:
    from _typeshed import DataclassInstance
    from pydantic import TypeAdapter

FORMAT = 1

Record = TypeVar("Record", bound="DataclassInstance")


@dataclass(frozen=True)
class Named:
    """A concept as the user saw it, so that a record still reads well once the concept is gone."""

    id: str
    name: str
    type: str


class Ledger(Generic[Record]):
    """`records` is the type of the file's content: a list of dataclasses."""

    def __init__(self, name: str, records: Any) -> None:
        self._name = name
        self._records = records

    def read(self, root: Path) -> list[Record]:
        records = read_versioned(
            root / f"{self._name}.json",
            FORMAT,
            lambda stored: self._adapter.validate_python(stored[self._name]),
            "Restore it, or move it away.",
        )
        return records or []

    @contextmanager
    def editing(self, root: Path) -> Iterator[list[Record]]:
        """The records, to change in place. Editors take turns, and none waits for a build."""
        from filelock import FileLock  # Slow to import, and no reader needs it.

        with writing_to(root), FileLock(root / f".{self._name}.lock"):
            records = self.read(root)
            yield records
            content = {"format": FORMAT, self._name: [asdict(record) for record in records]}
            text = f"{json.dumps(content, indent=1)}\n"
            replace_durably(root / f"{self._name}.json", text.encode())

    @cached_property
    def _adapter(self) -> "TypeAdapter[list[Record]]":
        from pydantic import TypeAdapter

        return TypeAdapter(self._records)
