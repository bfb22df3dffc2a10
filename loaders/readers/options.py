"""What the user says of how to read records, such as which column holds a field."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from kg.errors import LitbridgeError

FIELDS = ("title", "abstract", "text", "id", "pmid", "doi", "year", "journal")


@dataclass(frozen=True)
class Options:
    """How to read records. `columns` maps a field to its column; `social` makes all posts."""

    given_entities: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
    social: bool = False


@lru_cache(maxsize=1024)
def column_key(header: str) -> str:
    """A header without its letter case, spaces and punctuation, none of which matter."""
    return re.sub(r"[\W_]", "", header.lower())


def named_columns(columns: Mapping[str, str]) -> dict[str, str]:
    for name in columns:
        if column_key(name) not in FIELDS:
            raise LitbridgeError(
                f"There is no field {name!r} for a column. Choose from {', '.join(FIELDS)}."
            )
    return {column_key(name): column for name, column in columns.items()}
