"""The graph's tables with ids in place of rows, as a database or an export takes them."""

from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from kg.stores.layout import Link
from kg.stores.parts import Parts
from kg.stores.tables import LinkTable, NodeTable, Numbers, Tables

if TYPE_CHECKING:
    from kg.workspace import Snapshot


class Projection(NamedTuple):
    """A frame for each label and each link."""

    nodes: dict[str, pl.LazyFrame]
    relationships: dict[Link, pl.LazyFrame]


def project(snapshot: "Snapshot") -> Projection:
    """The graph that `kg.stores.layout` describes. No relationship has a missing end."""
    tables = Tables(Parts(snapshot).file)
    relationships = {}
    for table in tables.links:
        start, end = (node.label for node in table.ends)
        rows = frame(table, table.rows).lazy()
        for type in table.labels:
            relationships[Link(start, type, end)] = rows.filter(type=type).drop("type")
    nodes = {table.label: frame(table, table.rows).lazy() for table in tables.nodes}
    return Projection(nodes, relationships)


def frame(table: NodeTable | LinkTable, rows: Numbers) -> pl.DataFrame:
    """The properties in these rows. A relationship's follow its `start`, `type` and `end`."""
    columns = {name: table.column(name).gather(rows) for name in table.properties}
    if isinstance(table, LinkTable):
        start, end = (
            nodes.column("id").gather(at[rows])
            for nodes, at in zip(table.ends, table.end_rows, strict=True)
        )
        columns = {"start": start, "type": table.types.gather(rows), "end": end, **columns}
    return pl.DataFrame(columns)
