"""The tree of a parsed query. Equal text gives equal nodes, and nodes can be hashed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from kg.errors import LitbridgeError

T = TypeVar("T")


@dataclass(frozen=True)
class Syntax:
    def children(self) -> Iterator["Syntax"]:
        for field in vars(self).values():
            parts = field if isinstance(field, tuple) else (field,)
            yield from (part for part in parts if isinstance(part, Syntax))

    def walk(self) -> Iterator["Syntax"]:
        yield self
        for child in self.children():
            yield from child.walk()

    def variables(self) -> set["Variable"]:
        """Those that it names, less those that its comprehensions declare."""
        return set().union(*(child.variables() - self.declared(child) for child in self.children()))

    def declared(self, child: "Syntax") -> set["Variable"]:
        """The variables to which this gives values of its own, within the child."""
        return set()

    def outermost(self, kind: type[T]) -> Iterator[T]:
        """The nodes of this kind, without looking inside them or inside a subquery."""
        if isinstance(self, kind):
            yield self
        elif not isinstance(self, Subquery):
            for child in self.children():
                yield from child.outermost(kind)


class Expression(Syntax):
    """Syntax that has a value."""


@dataclass(frozen=True)
class Literal(Expression):
    """A constant or a parameter, as JSON: in Python 1, 1.0 and True would be equal."""

    text: str

    @property
    def value(self) -> Any:
        return json.loads(self.text)


def literal(value: object) -> Literal:
    return Literal(json.dumps(value))


@dataclass(frozen=True)
class Variable(Expression):
    name: str
    # Where a nameless part of a pattern stands, to tell it from the others.
    position: int | None = None

    def variables(self) -> set["Variable"]:
        return {self}


@dataclass(frozen=True)
class Property(Expression):
    subject: Expression
    key: str


@dataclass(frozen=True)
class Call(Expression):
    """A function or an operator, named in lower case."""

    name: str
    arguments: tuple[Expression, ...]


def call(name: str, *arguments: Expression) -> Call:
    return Call(name, arguments)


@dataclass(frozen=True)
class Aggregate(Expression):
    name: str
    arguments: tuple[Expression, ...]
    distinct: bool


@dataclass(frozen=True)
class Comprehension(Expression):
    variable: Variable
    items: Expression
    condition: Expression
    result: Expression

    def declared(self, child: Syntax) -> set[Variable]:
        return set() if child is self.items else {self.variable}


@dataclass(frozen=True)
class Reduce(Expression):
    total: Variable
    initial: Expression
    variable: Variable
    items: Expression
    step: Expression

    def declared(self, child: Syntax) -> set[Variable]:
        return (
            set() if child is self.initial or child is self.items else {self.total, self.variable}
        )


@dataclass(frozen=True)
class Subquery(Expression):
    """`kind` is exists, count or collect."""

    kind: str
    clauses: tuple["Clause", ...]


@dataclass(frozen=True)
class Hop(Syntax):
    """A relationship in a pattern, or with `lengths` (fewest, most) a run of them."""

    left: Variable
    variable: Variable
    right: Variable
    # 1 from left to right, -1 from right to left, 0 for either.
    direction: int
    conditions: tuple[Expression, ...]
    lengths: tuple[int, int | None] | None = None


@dataclass(frozen=True)
class Pattern(Syntax):
    """A chain of hops. `shortest` is shortestpath or allshortestpaths."""

    variable: Variable | None
    first: Variable
    hops: tuple[Hop, ...]
    shortest: str | None = None


@dataclass(frozen=True)
class Match(Syntax):
    """`conditions` must all hold: the nodes' labels and properties, and the parts of WHERE."""

    patterns: tuple[Pattern, ...]
    conditions: tuple[Expression, ...]
    optional: bool = False

    @property
    def hops(self) -> tuple[Hop, ...]:
        return tuple(hop for pattern in self.patterns for hop in pattern.hops)

    @property
    def nodes(self) -> list[Variable]:
        firsts = (pattern.first for pattern in self.patterns)
        return list(dict.fromkeys([*firsts, *(hop.right for hop in self.hops)]))


@dataclass(frozen=True)
class Unwind(Syntax):
    items: Expression
    variable: Variable


@dataclass(frozen=True)
class Item(Syntax):
    """One column of a WITH or RETURN."""

    expression: Expression
    name: str


@dataclass(frozen=True)
class SortKey(Syntax):
    expression: Expression
    descending: bool


@dataclass(frozen=True)
class Select(Syntax):
    """WITH or RETURN."""

    items: tuple[Item, ...]
    star: bool = False
    distinct: bool = False
    order: tuple[SortKey, ...] = ()
    skip: Expression | None = None
    limit: Expression | None = None
    conditions: tuple[Expression, ...] = ()

    @property
    def aggregates(self) -> list[Aggregate]:
        return [found for item in self.items for found in item.outermost(Aggregate)]


Clause = Match | Unwind | Select


@dataclass(frozen=True)
class Query:
    """The parts of a UNION, which is `distinct` unless it is UNION ALL."""

    parts: tuple[tuple[Clause, ...], ...]
    distinct: bool


def unsupported(what: str, instead: str = "send the query to Neo4j") -> LitbridgeError:
    return LitbridgeError(f"The embedded store has no {what}: {instead}.")
