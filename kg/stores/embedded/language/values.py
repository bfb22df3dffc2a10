"""Cypher's values, and how they compare. Null is None; lists and maps are Python's own."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from kg.stores import results
from kg.stores.layout import TYPE_LABELS

NUMBER = (int, float)


@dataclass(slots=True)
class Node:
    """`properties` has those that the query reads, less the null ones."""

    label: str
    properties: dict[str, Any]

    @property
    def labels(self) -> list[str]:
        if self.label == "Concept":
            return [self.label, TYPE_LABELS[self.properties["type"]]]
        return [self.label]


@dataclass(slots=True)
class Relationship:
    """`ends` are its start and end, if the query reads more of it than type and properties."""

    label: str
    properties: dict[str, Any]
    ends: tuple[Node, ...] = ()

    @property
    def labels(self) -> list[str]:
        return [self.label]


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
            return 1, value.properties["id"], value.label
        case bool():
            return 6, value
        case int() | float():
            return (8,) if math.isnan(value) else (7, value)
        case Relationship():
            return 2, value.label, *map(key, value.ends), value.properties.get("role", "")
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
            start, end = (node.properties["id"] for node in value.ends)
            return results.relationship(value.label, start, end, value.properties)
        case Path():
            return results.path(to_json(value.nodes), to_json(value.relationships))
    return value
