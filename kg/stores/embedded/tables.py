"""How the graph lies in Ladybug's tables.

A statement names exactly one table for each node and relationship, so a pattern that could lie in
several takes several statements. To keep them few, the predicates share a table.
"""

from dataclasses import dataclass

from kg.schema import PREDICATES
from kg.stores.layout import NODES, RELATIONSHIPS, Link, Properties

COLUMN_TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOL", list[str]: "STRING[]"}

# In a table of several relationship types, the column that tells them apart.
TYPE_COLUMN = "relationship_type"


@dataclass(frozen=True, eq=False)
class Table:
    """`labels` are a node's label, or the types of relationships from `ends[0]` to `ends[1]`."""

    name: str
    labels: tuple[str, ...]
    properties: Properties
    ends: tuple["Table", ...] = ()

    @property
    def links(self) -> list[Link]:
        return [Link(self.ends[0].name, label, self.ends[1].name) for label in self.labels]


NODE_TABLES = {label: Table(label, (label,), properties) for label, properties in NODES.items()}


def _relationship_table(name: str, labels: tuple[str, ...], link: Link) -> Table:
    return Table(
        name, labels, RELATIONSHIPS[link], (NODE_TABLES[link.start], NODE_TABLES[link.end])
    )


RELATIONSHIP_TABLES = [
    _relationship_table("Edge", PREDICATES, Link("Concept", PREDICATES[0], "Concept")),
    *(
        _relationship_table("_".join(link), (link.type,), link)
        for link in RELATIONSHIPS
        if link.type not in PREDICATES
    ),
]
