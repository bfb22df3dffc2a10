"""The process that loads a folder of Parquet files, one for each label and link, into Ladybug."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import ladybug

from kg.stores.embedded.engine.elements import COLUMN_TYPES
from kg.stores.layout import NODES, RELATIONSHIP_TYPES, RELATIONSHIPS, Properties
from kg.stores.results import Json


def load(folder: str, target: str) -> Json:
    # So that no statement has to quote a user's path.
    os.chdir(folder)
    with ladybug.Database(target) as database, ladybug.Connection(database) as connection:
        for statement in _statements():
            connection.execute(statement)
    return {}


def _statements() -> Iterator[str]:
    # One transaction, since each would otherwise wait for the disk.
    yield "BEGIN TRANSACTION"
    for label, properties in NODES.items():
        yield f"CREATE NODE TABLE {label} ({', '.join(_columns(properties))}, PRIMARY KEY (id))"
    for name, properties in RELATIONSHIP_TYPES.items():
        ends = [f"FROM {link.start} TO {link.end}" for link in RELATIONSHIPS if link.type == name]
        yield f"CREATE REL TABLE {name} ({', '.join([*ends, *_columns(properties)])})"
    yield "COMMIT"
    for label in NODES:
        if Path(f"{label}.parquet").exists():
            yield f"COPY {label} FROM '{label}.parquet'"
    for link in RELATIONSHIPS:
        if Path(f"{link}.parquet").exists():
            yield f"COPY {link.type} FROM '{link}.parquet' (from='{link.start}', to='{link.end}')"


def _columns(properties: Properties) -> list[str]:
    return [f"`{name}` {COLUMN_TYPES[kind]}" for name, kind in properties.items()]


if __name__ == "__main__":
    print(json.dumps(load(**json.load(sys.stdin))))
