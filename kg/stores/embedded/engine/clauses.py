"""Plans a query's clauses as stages, each of which turns one stream of frames into another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
import polars as pl

from kg.errors import LitbridgeError
from kg.stores.embedded.engine import streams
from kg.stores.embedded.engine.codes import spread
from kg.stores.embedded.engine.columns import Column
from kg.stores.embedded.engine.evaluation import evaluate, filtered
from kg.stores.embedded.engine.grouping import grouped
from kg.stores.embedded.engine.matching import Matcher
from kg.stores.embedded.engine.patterns import Patterns
from kg.stores.embedded.engine.streams import ORIGIN, Frame, Slicer, Stage, origins, size, taken
from kg.stores.embedded.language.expressions import Scope, evaluator, slot, with_variables
from kg.stores.embedded.language.syntax import (
    Aggregate,
    Clause,
    Expression,
    Item,
    Match,
    Query,
    Select,
    Subquery,
    Unwind,
    Variable,
)
from kg.stores.embedded.language.values import to_json
from kg.stores.results import Json
from kg.stores.tables import Tables

MOST_ROWS = 5_000_000


def run(tables: Tables, query: Query, limit: int | None) -> Iterator[Json]:
    """All rows, or at least the first `limit`."""
    plans = [_Plan(tables, {}, clauses) for clauses in query.parts]
    names = plans[0].names
    if any(set(plan.names) != set(names) for plan in plans):
        raise LitbridgeError("All parts of a UNION must return the same column names.")
    frames: Iterable[Frame] = chain.from_iterable(plan.run(origins(1)) for plan in plans)
    frames = Slicer()([streams.distinct(frames, names)] if query.distinct else frames)
    # Counted before any is spelled out, which takes far more time and memory.
    held, rows = [], 0
    for frame in frames:
        held.append(frame)
        if (rows := rows + size(frame)) > MOST_ROWS:
            raise LitbridgeError(f"The query gives over {MOST_ROWS:,} rows: add a LIMIT.")
        if limit is not None and rows >= limit:
            break
    for frame in held:
        for values in zip(*(frame[name].to_list() for name in names), strict=True):
            yield dict(zip(names, map(to_json, values), strict=True))


class _Plan:
    """`names` are the columns of its last WITH or RETURN."""

    def __init__(self, tables: Tables, scope: Scope, clauses: Sequence[Clause]) -> None:
        self._tables = tables
        self.scope = dict(scope)
        self.names: list[str] = []
        self._stages: list[Stage] = []
        self._origins = 0
        for clause in clauses:
            match clause:
                case Match(optional=True):
                    self._optional(clause)
                case Match():
                    self._match(clause)
                case Unwind():
                    self._unwind(clause)
                case Select():
                    self._select(clause)

    def run(self, outer: Frame) -> Iterable[Frame]:
        """What the clauses make of each outer row."""
        self._origins = size(outer)
        return streams.chained(self._stages)([outer | origins(size(outer))])

    def _match(self, match: Match) -> None:
        patterns = Patterns(self._tables, match, self.scope)
        self._stages.append(Matcher(self._tables, patterns))
        self.scope = with_variables(self.scope, patterns.new)
        self._where(patterns.late_tests)

    def _optional(self, match: Match) -> None:
        plan = _Plan(self._tables, self.scope, [Match(match.patterns, match.conditions)])
        new = [v for v in plan.scope if isinstance(v, Variable) and v not in self.scope]
        slots = list(map(slot, new))

        def extended(frame: Frame) -> Frame:
            found = streams.gathered(plan.run(frame), slots)
            alone = np.bincount(found[ORIGIN].at, minlength=size(frame)) == 0
            nulls = origins(size(frame)) | dict.fromkeys(slots, Column.constant(None, size(frame)))
            rows = streams.gathered([found, taken(nulls, alone)], slots)
            rows = taken(rows, np.argsort(rows[ORIGIN].at, kind="stable"))
            return taken(frame, rows.pop(ORIGIN).at) | rows

        self._stages += [lambda frames: map(extended, frames), Slicer()]
        self.scope = with_variables(self.scope, new)

    def _where(self, conditions: Sequence[Expression]) -> None:
        for test in conditions:
            self._keep(test, self._prepare([test]))

    def _keep(self, test: Expression, scope: Scope) -> None:
        self._stages.append(
            lambda frames: (filtered(f, [test], scope, self._tables) for f in frames)
        )

    def _unwind(self, unwind: Unwind) -> None:
        target = slot(unwind.variable)
        self._compute({target: unwind.items})

        def stage(frames: Iterable[Frame]) -> Iterator[Frame]:
            for frame in frames:
                once, places = frame[target].distinct()
                lists = [
                    v if isinstance(v, list) else [v] * (v is not None) for v in once.to_list()
                ]
                items = Column.of([item for each in lists for item in each], self._tables)
                lengths = np.array(list(map(len, lists)))
                starts = (np.cumsum(lengths) - lengths)[places]
                for rows, repeats in spread(lengths[places]):
                    yield {**taken(frame, rows), target: items[starts[rows] + repeats]}

        self._stages += [stage, Slicer()]
        self.scope = with_variables(self.scope, [unwind.variable])

    def _select(self, select: Select) -> None:
        named = [v for v in self.scope if select.star and isinstance(v, Variable) and v.name]
        items = [Item(v, v.name) for v in sorted(named, key=lambda v: v.name)] + [*select.items]
        names = self.names = [item.name for item in items]
        if len(set(names)) < len(names):
            raise LitbridgeError("Two columns have the same name: rename one with AS.")
        if select.aggregates:
            self._group(items, select.aggregates)
        self._compute({item.name: item.expression for item in items})
        if select.distinct:
            self.scope = {}
            self._stages.append(lambda frames: [streams.distinct(frames, names)])
        # ORDER BY and WHERE may name a column, repeat its expression, or use what came before.
        self.scope |= {item.expression: item.name for item in items}
        aliases = [Variable(i.name) for i in items if i.expression != Variable(i.name)]
        self.scope = with_variables(self.scope, aliases)
        self._order_and_cut(select)
        self._where(select.conditions)
        self.scope = with_variables({}, map(Variable, names))
        self._stages.append(lambda frames: ({s: f[s] for s in (ORIGIN, *names)} for f in frames))

    def _group(self, items: list[Item], aggregates: list[Aggregate]) -> None:
        keys = {i.expression: object() for i in items if not any(i.outermost(Aggregate))}
        inputs = {aggregate: [object() for _ in aggregate.arguments] for aggregate in aggregates}
        self._compute(
            {place: key for key, place in keys.items()}
            | {
                p: e
                for a, places in inputs.items()
                for p, e in zip(places, a.arguments, strict=True)
            }
        )
        self._stages.append(
            lambda frames: [grouped(frames, [*keys.values()], inputs, self._origins, self._tables)]
        )
        self.scope = keys | {aggregate: aggregate for aggregate in inputs}

    def _order_and_cut(self, select: Select) -> None:
        start = _row_count(select.skip) if select.skip else 0
        stop = start + _row_count(select.limit) if select.limit else None
        if select.order:
            keys = {object(): by for by in select.order}
            self._compute({place: by.expression for place, by in keys.items()})
            order = [(place, by.descending) for place, by in keys.items()]
            # A column can be large, so only those are held that are read again.
            read = {part for test in select.conditions for part in test.walk()}
            slots = [*keys, *self.names, *(at for known, at in self.scope.items() if known in read)]
            self._stages.append(lambda frames: [streams.ordered(frames, slots, order, stop)])
        if select.skip or select.limit:
            self._stages.append(lambda frames: streams.cut(frames, self._origins, start, stop))

    def _compute(self, targets: Mapping[object, Expression]) -> None:
        """Fills slots, all from the frame as it was before."""
        scope = self._prepare(targets.values())
        self._stages.append(
            lambda frames: (
                frame | {at: evaluate(e, scope, frame, self._tables) for at, e in targets.items()}
                for frame in frames
            )
        )

    def _prepare(self, expressions: Iterable[Expression]) -> Scope:
        """The scope in which to evaluate them, once each of their subqueries has filled a slot."""
        for expression in expressions:
            for subquery in expression.outermost(Subquery):
                if subquery not in self.scope:
                    self._subquery(subquery)
            # A mistake is told even if no row comes this far.
            evaluator(expression, self.scope)
        return dict(self.scope)

    def _subquery(self, subquery: Subquery) -> None:
        plan, target = _Plan(self._tables, self.scope, subquery.clauses), object()
        if subquery.kind == "collect" and len(plan.names) != 1:
            raise LitbridgeError("COLLECT { ... } must return one column.")

        def value(outer: Frame) -> Column:
            if subquery.kind == "collect":
                lists: list[list[object]] = [[] for _ in range(size(outer))]
                for found in plan.run(outer):
                    for row, item in zip(
                        found[ORIGIN].at, found[plan.names[0]].to_list(), strict=True
                    ):
                        lists[row].append(item)
                return Column.whole(lists)
            counts = np.zeros(size(outer), np.int64)
            for found in plan.run(outer):
                np.add.at(counts, found[ORIGIN].at, 1)
            return Column.whole(pl.Series(counts if subquery.kind == "count" else counts > 0))

        self._stages.append(lambda frames: ({**frame, target: value(frame)} for frame in frames))
        self.scope[subquery] = target


def _row_count(expression: Expression) -> int:
    number = evaluator(expression, {})({})
    if type(number) is not int or number < 0:
        raise LitbridgeError(f"SKIP and LIMIT need an integer from 0 up, not {number!r}.")
    return number
