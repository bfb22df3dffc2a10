"""What is known of a MATCH before any row is read. Tables that it cannot lie in are never built."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from kg.errors import LitbridgeError
from kg.stores.embedded.engine.evaluation import is_random
from kg.stores.embedded.engine.steps import Way
from kg.stores.embedded.language.expressions import Scope, evaluator, with_variables
from kg.stores.embedded.language.syntax import (
    Call,
    Expression,
    Hop,
    Literal,
    Match,
    Property,
    Subquery,
    Variable,
    call,
    unsupported,
)
from kg.stores.embedded.language.values import every, negation, some
from kg.stores.layout import TYPE_LABELS
from kg.stores.tables import NodeTable, Table, Tables

AnyTable = TypeVar("AnyTable", bound=Table)

# No row passes one of these if either side is null.
_FALSE_OF_NULL = {"=", "<>", "<", "<=", ">", ">=", "in", "starts with", "ends with", "contains"}


class Patterns:
    """`runs` are the hops of variable length.

    The `early` variables are bound, and the `tests` applied, while matching goes on. The lists of
    the runs and the `paths` come after, and so do the `late_tests`, which may need them.
    """

    def __init__(self, tables: Tables, match: Match, scope: Scope) -> None:
        self.nodes, self.hops = match.nodes, match.hops
        self.paths = {pattern.variable: pattern for pattern in match.patterns if pattern.variable}
        self.shortest = next((p.shortest for p in match.patterns if p.shortest), None)
        self.runs = [hop for hop in self.hops if hop.lengths or self.shortest]
        self._check(match, scope)
        fixed = [hop for hop in self.hops if hop not in self.runs]
        self.early = [v for v in (*self.nodes, *(h.variable for h in fixed)) if v not in scope]
        late = [*self.paths, *(hop.variable for hop in self.runs)]
        self.new = [*self.early, *(variable for variable in late if variable.name)]
        self.scope = with_variables(scope, [*self.early, *late])

        tests: list[Expression] = [call("is not null", n) for n in self.nodes if n in scope]
        tests += [*match.conditions, *(test for hop in fixed for test in hop.conditions)]
        self.tests = [t for t in tests if _is_simple(t) and t.variables().isdisjoint(late)]
        self.late_tests = [test for test in tests if test not in self.tests]
        # A mistake is told even if no row comes this far.
        for test in (*self.tests, *(test for hop in self.runs for test in hop.conditions)):
            evaluator(test, self.scope)

        self._homes = {node: _possible(tables.nodes, node, tests) for node in self.nodes}
        self._ways = {
            hop: [
                Way(table, side)
                for table in _possible(
                    tables.links, hop.variable, tests if hop in fixed else hop.conditions
                )
                for side in {1: [0], -1: [1], 0: [0, 1]}[hop.direction]
            ]
            for hop in self.hops
        }
        # The labels of a run's ends say nothing of the nodes between them.
        for hop in fixed:
            self._narrow(hop)

    def homes(self, node: Variable) -> list[NodeTable]:
        return self._homes[node]

    def ways(self, hop: Hop, near: Variable) -> list[Way]:
        """Those by which the hop can leave this end of it."""
        return [Way(t, side if near == hop.left else 1 - side) for t, side in self._ways[hop]]

    def _narrow(self, hop: Hop) -> None:
        self._ways[hop] = [
            Way(table, side)
            for table, side in self._ways[hop]
            if table.ends[side] in self._homes[hop.left]
            and table.ends[1 - side] in self._homes[hop.right]
        ]
        for node in (hop.left, hop.right):
            ends = [table.ends[side] for table, side in self.ways(hop, node)]
            self._homes[node] = [table for table in self._homes[node] if table in ends]

    def _check(self, match: Match, scope: Scope) -> None:
        links = [hop.variable for hop in self.hops]
        links += [pattern.variable for pattern in match.patterns if pattern.variable]
        for link in links:
            if link in scope or link in self.nodes or links.count(link) > 1:
                raise unsupported(f"second pattern for {link.name!r}", "give it a new name")
        for hop in self.runs:
            if any(not _is_simple(t) or t.variables() - {hop.variable} for t in hop.conditions):
                raise unsupported(
                    "such condition within a variable length", "test it with all(...)"
                )
        if not self.shortest:
            return
        if len(self.hops) != 1:
            raise unsupported("shortest path beside other hops", "give it a MATCH of its own")
        if (self.hops[0].lengths or (1, 1))[0] > 1:
            raise LitbridgeError("A shortest path's least length must be 0 or 1.")
        if any(not test.variables().isdisjoint(links) for test in match.conditions):
            raise unsupported(
                "WHERE on a shortest path", "match p = (a)-[*..4]-(b), and ORDER BY length(p)"
            )


def _is_simple(test: Expression) -> bool:
    return not any(test.outermost(Subquery)) and not is_random(test)


def _possible(
    tables: Iterable[AnyTable], variable: Variable, tests: Sequence[Expression]
) -> list[AnyTable]:
    """The tables in which the variable may pass the tests, going by labels and properties."""
    needed = {
        side.key
        for test in tests
        if isinstance(test, Call) and test.name in _FALSE_OF_NULL
        for side in test.arguments
        if isinstance(side, Property) and side.subject == variable
    }
    return [
        table
        for table in tables
        if needed <= table.properties.keys()
        and any(
            all(_holds(test, variable, labels) is not False for test in tests)
            for labels in _label_sets(table)
        )
    ]


def _holds(test: Expression, variable: Variable, labels: set[str]) -> bool | None:
    match test:
        case Call("has label", (subject, Literal() as label)) if subject == variable:
            return label.value in labels
        case Call("not", (inner,)):
            return negation(_holds(inner, variable, labels))
        case Call("and" | "or" as name, parts):
            return (every if name == "and" else some)(_holds(p, variable, labels) for p in parts)
    return None


def _label_sets(table: Table) -> list[set[str]]:
    if table.labels == ("Concept",):
        return [{"Concept", label} for label in TYPE_LABELS.values()]
    return [{label} for label in table.labels]
