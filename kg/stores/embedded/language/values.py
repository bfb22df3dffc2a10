"""Cypher's values, and how they compare. Null is None; lists and maps are Python's own."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import polars as pl

from kg.stores import results
from kg.stores.layout import TYPE_LABELS
from kg.stores.tables import NO_ROW, ROW_BITS, LinkTable, NodeTable, Table, Tables

NUMBER = (int, float)


@dataclass(slots=True)
class Element:
    """A row of a table, whose properties are read only when they are asked for."""

    table: Table
    row: int

    @property
    def number(self) -> int:
        return self.table.first + self.row

    @property
    def properties(self) -> dict[str, Any]:
        values = {name: self.get(name) for name in self.table.properties}
        return {name: value for name, value in values.items() if value is not None}

    def get(self, name: str) -> Any:
        value = self.table.column(name)[self.row] if name in self.table.properties else None
        return value.to_list() if isinstance(value, pl.Series) else value


@dataclass(slots=True)
class Node(Element):
    table: NodeTable

    @property
    def labels(self) -> list[str]:
        label = self.table.label
        return [label, TYPE_LABELS[self.get("type")]] if label == "Concept" else [label]


@dataclass(slots=True)
class Relationship(Element):
    table: LinkTable

    @property
    def labels(self) -> list[str]:
        """Just its type."""
        return [self.table.types[self.row]]

    @property
    def ends(self) -> list[Node]:
        ends = zip(self.table.ends, self.table.end_rows, strict=True)
        return [Node(table, int(rows[self.row])) for table, rows in ends]


def element(tables: Tables, number: int) -> Element:
    table, row = tables.all[number >> ROW_BITS], number & NO_ROW
    return Node(table, row) if isinstance(table, NodeTable) else Relationship(table, row)


@dataclass(slots=True)
class Path:
    first: Node
    relationships: list[Relationship]

    @property
    def nodes(self) -> list[Node]:
        nodes = [self.first]
        for relationship in self.relationships:
            start, end = relationship.ends
            nodes.append(end if equal(start, nodes[-1]) else start)
        return nodes


def key(value: Any) -> tuple[Any, ...]:
    """Sorts values as ORDER BY does, and is the same for those that DISTINCT does not separate."""
    match value:
        case str():
            return 5, value
        case Node():
            return 1, value.number
        case bool():
            return 6, value
        case int() | float():
            return (8,) if math.isnan(value) else (7, value)
        case Relationship():
            return 2, value.number
        case list():
            return 3, *map(key, value)
        case dict():
            names = sorted(value)
            return 0, len(names), tuple(names), *(key(value[name]) for name in names)
        case Path():
            return 4, key(value.first), *map(key, value.relationships)
    return (9,)


def every(tests: Iterable[bool | None]) -> bool | None:
    """AND, in which null stands for unknown. It stops at the first false."""
    outcome: bool | None = True
    for test in tests:
        if truth(test) is False:
            return False
        outcome = outcome and test
    return outcome


def some(tests: Iterable[bool | None]) -> bool | None:
    return negation(every(map(negation, tests)))


def negation(test: bool | None) -> bool | None:
    return None if test is None else not truth(test)


def truth(test: Any) -> bool | None:
    if test is None or isinstance(test, bool):
        return test
    raise TypeError(f"expected a boolean but got {type_name(test)}")


def equal(a: Any, b: Any) -> bool | None:
    if a is None or b is None:
        return None
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and every(map(equal, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and every(equal(a[name], b[name]) for name in a)
    return a == b if type(a) in NUMBER and type(b) in NUMBER else key(a) == key(b)


def difference(a: Any, b: Any) -> float | None:
    """Below, at or above zero as `a` is to `b`. NaN if either is; null if they do not compare."""
    if isinstance(a, list) and isinstance(b, list):
        return next((order for order in map(difference, a, b) if order != 0), len(a) - len(b))
    if (type(a) in NUMBER and type(b) in NUMBER) or (type(a) is type(b) and type(a) in (str, bool)):
        return 0 if a == b else -1 if a < b else 1 if a > b else math.nan
    if type(a) is type(b) and a is not None:
        raise TypeError(f"cannot order by {type_name(a)}; compare a property such as id")
    return None


def type_name(value: Any) -> str:
    names = {str: "string", int: "integer", bool: "boolean", dict: "map", type(None): "null"}
    return names.get(type(value), type(value).__name__.lower())


def to_json(value: Any) -> Any:
    match value:
        case list():
            return list(map(to_json, value))
        case dict():
            return {name: to_json(value[name]) for name in sorted(value)}
        case Node():
            return results.node(value.labels, value.properties)
        case Relationship():
            start, end = (node.get("id") for node in value.ends)
            return results.relationship(value.labels[0], start, end, value.properties)
        case Path():
            return results.path(to_json(value.nodes), to_json(value.relationships))
    return value
