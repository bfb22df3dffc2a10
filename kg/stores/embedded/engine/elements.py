"""A node or relationship of a pattern: the tables that it can come from, and how it is read."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from kg.schema import ENTITY_TYPES
from kg.stores.embedded.engine.reads import IDENTITY, WHOLE
from kg.stores.embedded.language.values import Node, Relationship
from kg.stores.layout import NODES, RELATIONSHIP_TYPES, Properties

Element = Node | Relationship

COLUMN_TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOL", list[str]: "STRING[]"}

# One of each kind, to try a condition on that reads nothing but labels.
SAMPLE_NODES = [
    *(Node("Concept", {"type": name}) for name in ENTITY_TYPES),
    *(Node(label, {}) for label in NODES if label != "Concept"),
]
SAMPLE_RELATIONSHIPS = [Relationship(name, {}) for name in RELATIONSHIP_TYPES]


class Reader:
    """The columns that give what is read of one element, and the element made from them."""

    def __init__(self, alias: str, tables: Iterable[str], wanted: set[str]) -> None:
        self._kind: Callable[[str, dict[str, Any]], Element] = Relationship
        available: Properties = {}
        for table in tables:
            available |= NODES.get(table) or RELATIONSHIP_TYPES[table]
            if table in NODES:
                self._kind = Node
        # A concept's type is one of its labels, and an argument's role is part of its identity.
        wanted = wanted | {"type"} | ({"role"} if IDENTITY in wanted else set())
        self._names = [name for name in available if name in wanted or WHOLE in wanted]
        self.columns = [f"label({alias})", *(f"{alias}.`{name}`" for name in self._names)]
        self.types = ["STRING", *(COLUMN_TYPES[available[name]] for name in self._names)]

    def read(self, values: Sequence[Any]) -> Element:
        named = zip(self._names, values[1:], strict=True)
        return self._kind(values[0], {name: value for name, value in named if value is not None})
