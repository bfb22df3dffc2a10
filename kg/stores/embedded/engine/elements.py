"""Reading a pattern's nodes and relationships from their tables, and filtering them."""

from collections.abc import Callable, Sequence
from typing import Any

from kg.stores.embedded.engine.reads import IDENTITY, WHOLE, reads
from kg.stores.embedded.language.expressions import evaluator
from kg.stores.embedded.language.syntax import Expression, Variable
from kg.stores.embedded.language.values import Node, Relationship, truth
from kg.stores.embedded.tables import COLUMN_TYPES, TYPE_COLUMN, Table
from kg.stores.layout import TYPE_LABELS

Element = Node | Relationship


class Reader:
    """The columns that hold what is wanted of a table's elements, and the elements made of them."""

    def __init__(self, table: Table, wanted: set[str]) -> None:
        # A concept's type is one of its labels, and an argument's role is part of its identity.
        wanted = wanted | ({"type"} if table.name == "Concept" else set())
        wanted |= {"role"} if IDENTITY in wanted else set()
        self._table = table
        self._kind: Callable[..., Element] = Relationship if table.ends else Node
        self._names = [name for name in table.properties if name in wanted or WHOLE in wanted]
        self.types = ["STRING", *(COLUMN_TYPES[table.properties[name]] for name in self._names)]
        self.has_lists = COLUMN_TYPES[list[str]] in self.types

    def columns(self, alias: str) -> list[str]:
        first, *others = self._table.labels
        label = f"{alias}.{TYPE_COLUMN}" if others else f"'{first}'"
        return [label, *(f"{alias}.`{name}`" for name in self._names)]

    def read(self, values: Sequence[Any]) -> Element:
        named = zip(self._names, values[1:], strict=True)
        return self._kind(values[0], {name: value for name, value in named if value is not None})


class Filter:
    """A test of the value of an expression that reads one variable and no other."""

    def __init__(
        self, variable: Variable, expression: Expression, test: Callable[[Any], Any] = truth
    ) -> None:
        self.variable = variable
        self.wanted = reads([expression], [variable])[variable]
        self._value, self._test = evaluator(expression, {variable: 0}), test

    def passes(self, element: Element) -> bool:
        return bool(self._test(self._value({0: element})))

    def verdict(self, table: Table) -> bool | None:
        """Whether all of the table passes or none does, where that is known without a scan."""
        if self.wanted & {IDENTITY, WHOLE, *table.properties}:
            return None
        verdicts = set(map(self.passes, _samples(table)))
        return verdicts.pop() if len(verdicts) == 1 else None


def _samples(table: Table) -> list[Element]:
    """One element for each combination of labels that the table can hold."""
    if table.name == "Concept":
        return [Node(table.name, {"type": name}) for name in TYPE_LABELS]
    return [(Relationship if table.ends else Node)(label, {}) for label in table.labels]
