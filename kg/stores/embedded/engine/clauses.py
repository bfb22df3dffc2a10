"""Plans a query's clauses as stages, each of which turns one stream of rows into another."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from kg.errors import LitbridgeError
from kg.stores.embedded.engine import rows as streams
from kg.stores.embedded.engine.database import Database
from kg.stores.embedded.engine.matching import MatchPlan, is_random
from kg.stores.embedded.engine.reads import reads
from kg.stores.embedded.engine.rows import COPIES, Stage
from kg.stores.embedded.language.expressions import (
    Row,
    Scope,
    condition,
    evaluator,
    slot,
    with_variables,
)
from kg.stores.embedded.language.syntax import (
    Aggregate,
    Clause,
    Column,
    Expression,
    Match,
    Query,
    Select,
    Subquery,
    Syntax,
    Unwind,
    Variable,
)
from kg.stores.embedded.language.values import to_json
from kg.stores.results import Json


def run(database: Database, query: Query) -> Iterator[Json]:
    plans = [_Plan(database, {}).add(clauses) for clauses in query.parts]
    names = plans[0].columns
    if any(set(plan.columns) != set(names) for plan in plans):
        raise LitbridgeError("All parts of a UNION must return the same column names.")
    rows = (row for plan in plans for row in plan.take()([{COPIES: 1}]))
    for row in streams.distinct(rows, names) if query.distinct else streams.one_by_one(rows):
        yield {name: to_json(row[name]) for name in names}


class _Plan:
    def __init__(self, database: Database, scope: Scope) -> None:
        self._database = database
        self._scope = dict(scope)
        self._stages: list[Stage] = []
        self.columns: list[str] = []

    def add(self, clauses: Sequence[Clause], later: Sequence[Clause] = ()) -> "_Plan":
        for done, clause in enumerate(clauses, 1):
            match clause:
                case Match():
                    self._match(clause, [*clauses[done:], *later])
                case Unwind():
                    self._unwind(clause)
                case Select():
                    self._select(clause)
        return self

    def take(self) -> Stage:
        """The stages so far, as one. Those that are added next start a new chain."""
        stages, self._stages = self._stages, []
        return streams.chained(stages)

    def _match(self, match: Match, later: list[Clause]) -> None:
        select = next((clause for clause in later if isinstance(clause, Select)), None)
        needs_every_row = not select or select.order or select.aggregates or select.distinct
        # Equal rows are otherwise counted as one, but each must draw its own random number.
        lazy = not needs_every_row or any(map(is_random, [match, *later]))
        wanted = reads(later, match.variables())
        plan = MatchPlan(self._database, match, self._scope, wanted, lazy=lazy)
        before = self.take()
        self._stages += plan.stages
        self._scope = with_variables(self._scope, plan.new)
        self._where(plan.conditions)
        matching = self.take()
        nulls = dict.fromkeys(map(slot, plan.new))

        def optionally(rows: Iterable[Row]) -> Iterator[Row]:
            for row, matches in streams.outcomes(matching, rows):
                for found in matches or [{**row, **nulls, COPIES: 1}]:
                    yield {**found, COPIES: found[COPIES] * row[COPIES]}

        self._stages += [before, optionally if match.optional else matching]

    def _where(self, conditions: Sequence[Expression]) -> None:
        for test in conditions:
            self._compute_subqueries([test])
            self._stages.append(streams.keeping(condition([test], self._scope)))

    def _unwind(self, unwind: Unwind) -> None:
        self._compute_subqueries([unwind.items])
        items, target = evaluator(unwind.items, self._scope), slot(unwind.variable)

        def stage(rows: Iterable[Row]) -> Iterator[Row]:
            for row in rows:
                if (value := items(row)) is not None:
                    for item in value if isinstance(value, list) else [value]:
                        yield {**row, target: item}

        self._stages.append(stage)
        self._scope = with_variables(self._scope, [unwind.variable])

    def _select(self, select: Select) -> None:
        named = [v for v in self._scope if select.star and isinstance(v, Variable) and v.name]
        columns = [Column(v, v.name) for v in sorted(named, key=lambda v: v.name)]
        columns += select.columns
        names = self.columns = [column.name for column in columns]
        if len(set(names)) < len(names):
            raise LitbridgeError("Two columns have the same name: rename one with AS.")
        if select.aggregates:
            self._group(columns, select.aggregates)
        self._compute_subqueries(columns)
        values = {column.name: evaluator(column.expression, self._scope) for column in columns}
        self._stages.append(
            lambda rows: (row | {name: of(row) for name, of in values.items()} for row in rows)
        )
        if select.distinct:
            self._scope = {}
            self._stages.append(lambda rows: streams.distinct(rows, names))
        # ORDER BY and WHERE may name a column, repeat its expression, or use what came before.
        self._scope |= {column.expression: column.name for column in columns}
        aliases = [Variable(c.name) for c in columns if c.expression != Variable(c.name)]
        self._scope = with_variables(self._scope, aliases)
        self._order_and_cut(select)
        self._where(select.conditions)
        self._scope = with_variables({}, map(Variable, names))

    def _group(self, columns: list[Column], aggregates: list[Aggregate]) -> None:
        keys = [c.expression for c in columns if not any(c.outermost(Aggregate))]
        self._compute_subqueries([*keys, *aggregates])
        by = [evaluator(expression, self._scope) for expression in keys]
        inputs = {a: [evaluator(part, self._scope) for part in a.arguments] for a in aggregates}
        slots = [object() for _ in [*keys, *inputs]]
        self._scope = dict(zip([*keys, *inputs], slots, strict=True))

        def stage(rows: Iterable[Row]) -> Iterator[Row]:
            for values in streams.grouped(rows, by, inputs):
                yield {**dict(zip(slots, values, strict=True)), COPIES: 1}

        self._stages.append(stage)

    def _order_and_cut(self, select: Select) -> None:
        start = _row_count(select.skip) if select.skip else 0
        stop = start + _row_count(select.limit) if select.limit else None
        if select.order:
            self._compute_subqueries(select.order)
            order = [(evaluator(by.expression, self._scope), by.descending) for by in select.order]
            self._stages.append(lambda rows: streams.ordered(rows, order, stop))
        if select.skip or select.limit:
            self._stages.append(lambda rows: islice(streams.one_by_one(rows), start, stop))

    def _compute_subqueries(self, trees: Iterable[Syntax]) -> None:
        """Gives each subquery a slot, filled for many rows at once before it is needed."""
        for tree in trees:
            for subquery in tree.outermost(Subquery):
                if subquery not in self._scope:
                    target = object()
                    self._stages.append(self._subquery(subquery, target))
                    self._scope[subquery] = target

    def _subquery(self, subquery: Subquery, target: object) -> Stage:
        ending = [clause for clause in subquery.clauses if isinstance(clause, Select)]
        plan = _Plan(self._database, self._scope)
        body = plan.add([c for c in subquery.clauses if c not in ending], later=ending).take()
        finish = plan.add(ending).take()
        if subquery.kind == "collect" and len(plan.columns) != 1:
            raise LitbridgeError("COLLECT { ... } must return one column.")

        def value(rows: Iterable[Row]) -> Any:
            if subquery.kind == "collect":
                return [row[plan.columns[0]] for row in streams.one_by_one(rows)]
            number = sum(row[COPIES] for row in rows)
            return number if subquery.kind == "count" else number > 0

        return lambda rows: (
            {**row, target: value(finish(found))} for row, found in streams.outcomes(body, rows)
        )


def _row_count(expression: Expression) -> int:
    number = evaluator(expression, {})({})
    if type(number) is not int or number < 0:
        raise LitbridgeError(f"SKIP and LIMIT need an integer from 0 up, not {number!r}.")
    return number
