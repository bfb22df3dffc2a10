"""Joins a stream of rows to the matches of one connected pattern of fixed length."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kg.stores.embedded.engine.database import Database
from kg.stores.embedded.engine.elements import Filter
from kg.stores.embedded.engine.reads import IDENTITY, WHOLE, Reads, reads
from kg.stores.embedded.engine.rows import COPIES, batches
from kg.stores.embedded.engine.statements import Variant, fetch
from kg.stores.embedded.language.expressions import Evaluator, Row, evaluator, slot, with_variables
from kg.stores.embedded.language.syntax import Expression, Hop, Variable
from kg.stores.embedded.language.values import Node, equal, key
from kg.stores.embedded.tables import NODE_TABLES, RELATIONSHIP_TABLES


class JoinKey(NamedTuple):
    """An expression of one variable of the pattern, which must equal a value from the row."""

    variable: Variable
    expression: Expression
    value: Evaluator


@dataclass(eq=False)
class Join:
    """Adds `outputs` to each row, once for each match. If `lazy`, few may be wanted."""

    database: Database
    nodes: list[Variable]
    hops: list[Hop]
    lazy: bool
    filters: list[Filter] = field(default_factory=list)
    keys: list[JoinKey] = field(default_factory=list)
    outputs: Reads = field(default_factory=dict)

    @property
    def variables(self) -> list[Variable]:
        return self.nodes + [hop.variable for hop in self.hops]

    def __call__(self, rows: Iterable[Row]) -> Iterator[Row]:
        scope = with_variables({}, self.variables)
        match_keys = [evaluator(join_key.expression, scope) for join_key in self.keys]
        outputs = [slot(variable) for variable in self.outputs]
        for batch in batches(rows):
            keyed = [(row, [join_key.value(row) for join_key in self.keys]) for row in batch]
            # A null equals nothing, not even itself.
            keyed = [(row, values) for row, values in keyed if equal(values, values)]
            if not keyed:
                continue
            matches = self._matches([values for _, values in keyed])
            # A single row takes all the matches, so that they need not be held.
            by_key: dict[object, list[Row]] = defaultdict(list)
            for match in matches if len(keyed) > 1 else ():
                by_key[key([of(match) for of in match_keys])].append(match)
            for row, values in keyed:
                for match in by_key[key(values)] if len(keyed) > 1 else matches:
                    joined = row | {output: match[output] for output in outputs}
                    joined[COPIES] *= match[COPIES]
                    yield joined

    def _matches(self, key_values: list[list[Any]]) -> Iterator[Row]:
        """Those in which each key has one of its values, in any combination."""
        filters = list(self.filters)
        allowed = {hop.variable: RELATIONSHIP_TABLES for hop in self.hops}
        allowed |= {node: list(NODE_TABLES.values()) for node in self.nodes}
        for (variable, expression, _), values in zip(
            self.keys, zip(*key_values, strict=True), strict=True
        ):
            filters.append(Filter(variable, expression, _among(values)))
            if expression in self.nodes:
                labels = {value.label for value in values if isinstance(value, Node)}
                allowed[variable] = [table for table in allowed[variable] if table.name in labels]
        for each in filters:
            tables = allowed[each.variable]
            allowed[each.variable] = [table for table in tables if each.verdict(table) is not False]
        wanted = self._wanted()
        # Starting where the filters are keeps the intermediate results small.
        first = max(
            self.nodes, key=lambda node: sum(len(f.wanted) for f in filters if f.variable == node)
        )
        hops = _outwards({first}, self.hops)
        for table in allowed[first]:
            for variant in Variant({first: table}).along(hops, allowed):
                yield from fetch(self.database, variant, filters, wanted, lazy=self.lazy)

    def _wanted(self) -> Reads:
        wanted = reads([join_key.expression for join_key in self.keys], self.variables)
        for variable, names in self.outputs.items():
            wanted.setdefault(variable, set()).update(names)
        for hop in self.hops:
            if marks := wanted.get(hop.variable, set()) & {IDENTITY, WHOLE}:
                for node in (hop.left, hop.right):
                    wanted.setdefault(node, set()).update(marks)
        return wanted


def _outwards(reached: set[Variable], hops: list[Hop]) -> list[Hop]:
    """The hops, in an order in which each touches a node that has been reached."""
    if not hops:
        return []
    hop = max(hops, key=lambda hop: (hop.left in reached) + (hop.right in reached))
    others = [other for other in hops if other is not hop]
    return [hop, *_outwards(reached | {hop.left, hop.right}, others)]


def _among(values: Iterable[Any]) -> Callable[[Any], bool]:
    keys = set(map(key, values))
    return lambda value: key(value) in keys
