"""The process that loads a folder of Parquet files, one for each table with rows, into Ladybug."""

import json
import os
import sys
from pathlib import Path

import ladybug

from kg.stores.embedded.tables import (
    COLUMN_TYPES,
    NODE_TABLES,
    RELATIONSHIP_TABLES,
    TYPE_COLUMN,
    Table,
)


def load(folder: str, target: str) -> None:
    # So that no statement has to quote a user's path.
    os.chdir(folder)
    with ladybug.Database(target) as database, ladybug.Connection(database) as connection:
        for table in [*NODE_TABLES.values(), *RELATIONSHIP_TABLES]:
            connection.execute(_declaration(table))
            if Path(f"{table.name}.parquet").exists():
                connection.execute(f"COPY {table.name} FROM '{table.name}.parquet'")


def _declaration(table: Table) -> str:
    columns = [f"`{name}` {COLUMN_TYPES[kind]}" for name, kind in table.properties.items()]
    if not table.ends:
        return f"CREATE NODE TABLE {table.name} ({', '.join(columns)}, PRIMARY KEY (id))"
    if len(table.labels) > 1:
        columns.append(f"{TYPE_COLUMN} STRING")
    ends = f"FROM {table.ends[0].name} TO {table.ends[1].name}"
    return f"CREATE REL TABLE {table.name} ({', '.join([ends, *columns])})"


if __name__ == "__main__":
    load(**json.load(sys.stdin))
