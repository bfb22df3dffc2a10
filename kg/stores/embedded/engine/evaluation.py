"""Evaluates an expression for a whole frame.

`language` says what each expression means, and is asked once for each distinct input. The commonest
operations skip it, through `shortcuts`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl

from kg.stores.embedded.engine import shortcuts
from kg.stores.embedded.engine.codes import combined, firsts
from kg.stores.embedded.engine.columns import Column
from kg.stores.embedded.engine.streams import Frame, size, taken
from kg.stores.embedded.language.expressions import Scope, evaluator
from kg.stores.embedded.language.syntax import (
    Call,
    Expression,
    Literal,
    Property,
    Syntax,
    Variable,
    call,
    literal,
)
from kg.stores.embedded.language.values import truth
from kg.stores.tables import Tables


def is_random(tree: Syntax) -> bool:
    return call("rand") in tree.walk()


def evaluate(expression: Expression, scope: Scope, frame: Frame, tables: Tables) -> Column:
    direct = _Direct(scope, frame, tables)
    if (whole := direct.column(expression)) is not None:
        return whole
    known = direct.within(expression, frozenset())
    value = evaluator(expression, {part: place for place, part in enumerate(known)})
    columns = list(known.values())
    if is_random(expression):
        columns.append(Column.whole(pl.int_range(size(frame), eager=True)))
    return applied(lambda *values: value(dict(enumerate(values))), columns, size(frame), tables)


def applied(
    function: Callable[..., Any], columns: Sequence[Column], count: int, tables: Tables
) -> Column:
    """The function's value in each of `count` rows. It is called once for equal arguments."""
    codes = combined([np.zeros(count, np.int64), *(column.distinct()[1] for column in columns)])
    rows = firsts(codes)
    arguments = zip(rows, *(column[rows].to_list() for column in columns), strict=True)
    return Column.of([function(*values) for _, *values in arguments], tables)[codes]


def filtered(frame: Frame, tests: Iterable[Expression], scope: Scope, tables: Tables) -> Frame:
    """The rows that pass. A test sees only those that passed the ones before."""
    for test in tests:
        if not size(frame):
            break
        outcome = evaluate(test, scope, frame, tables)
        if outcome.dtype == pl.Boolean:
            passed = outcome.series().fill_null(False).to_numpy()
        else:
            passed = np.array([bool(truth(value)) for value in outcome.to_list()])
        frame = frame if passed.all() else taken(frame, np.flatnonzero(passed))
    return frame


class _Direct:
    """The columns that shortcuts give. They never fail, so none needs the guard of an AND."""

    def __init__(self, scope: Scope, frame: Frame, tables: Tables) -> None:
        self._scope, self._frame, self._tables = scope, frame, tables
        self._known: dict[Expression, Column | None] = {}

    def column(self, tree: Expression) -> Column | None:
        if tree not in self._known:
            self._known[tree] = self._find(tree)
        return self._known[tree]

    def within(self, tree: Syntax, local: frozenset[Variable]) -> dict[Expression, Column]:
        """Those of the largest parts of the tree that name no comprehension's `local` variable."""
        if isinstance(tree, Expression) and tree.variables().isdisjoint(local):
            if isinstance(tree, Literal):
                return {}
            if (column := self.column(tree)) is not None:
                return {tree: column}
        found = (self.within(child, local | tree.declared(child)) for child in tree.children())
        return {part: column for each in found for part, column in each.items()}

    def _find(self, tree: Expression) -> Column | None:
        match tree:
            case _ if tree in self._scope:
                return self._frame[self._scope[tree]]
            case Literal():
                return Column.of([tree.value], self._tables)[np.zeros(size(self._frame), np.int64)]
            case Call("[,]", items) if all(isinstance(item, Literal) for item in items):
                return self.column(literal(evaluator(tree, {})({})))
            case Property(subject, name) if (owner := self.column(subject)) is not None:
                return shortcuts.property_of(owner, name)
            case Call(name, arguments):
                columns = [column for column in map(self.column, arguments) if column is not None]
                return shortcuts.apply(name, columns) if len(columns) == len(arguments) else None
        return None
