"""Has Ladybug match one connected pattern of fixed length, for a stream of rows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Any, NamedTuple

from kg.stores.embedded.engine.database import Database
from kg.stores.embedded.engine.elements import SAMPLE_NODES, SAMPLE_RELATIONSHIPS, Element, Reader
from kg.stores.embedded.engine.reads import IDENTITY, WHOLE, Reads, reads
from kg.stores.embedded.engine.rows import COPIES, batches
from kg.stores.embedded.language.expressions import Evaluator, Row, evaluator, slot
from kg.stores.embedded.language.syntax import Expression, Hop, Variable
from kg.stores.embedded.language.values import Node, equal, key, truth
from kg.stores.layout import RELATIONSHIPS

Tables = dict[Variable, set[str]]
# Each relationship's start and end, once its direction is chosen.
Ends = dict[Variable, tuple[Variable, Variable]]


class Filter(NamedTuple):
    """A test of the value of an expression that reads only one variable of the pattern."""

    variable: Variable
    expression: Expression
    test: Callable[[Any], bool | None] = truth

    def on_elements(self) -> Callable[[Element], bool]:
        value = evaluator(self.expression, {self.variable: 0})
        return lambda element: bool(self.test(value({0: element})))


class JoinKey(NamedTuple):
    """An expression of one variable of the pattern, which must equal a value from the row."""

    variable: Variable
    expression: Expression
    value: Evaluator


@dataclass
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
        scope: dict[Expression, object] = {variable: slot(variable) for variable in self.variables}
        match_keys = [evaluator(join_key.expression, scope) for join_key in self.keys]
        outputs = [slot(variable) for variable in self.outputs]
        for batch in batches(rows):
            keyed = [(row, [join_key.value(row) for join_key in self.keys]) for row in batch]
            # A null equals nothing, not even itself.
            keyed = [(row, values) for row, values in keyed if equal(values, values)]
            if not keyed:
                continue
            matches = self._matches([values for _, values in keyed])
            by_key: dict[object, list[Row]] = defaultdict(list)
            if len(keyed) > 1:
                for match in matches:
                    by_key[key([of(match) for of in match_keys])].append(match)
            for row, values in keyed:
                for match in by_key[key(values)] if len(keyed) > 1 else matches:
                    joined = row | {output: match[output] for output in outputs}
                    joined[COPIES] *= match[COPIES]
                    yield joined

    def _matches(self, key_values: list[list[Any]]) -> Iterator[Row]:
        """Those in which each key has one of its values, in any combination."""
        tables, filters = self._tables()
        for join_key, values in zip(self.keys, zip(*key_values, strict=True), strict=True):
            filters.append(Filter(join_key.variable, join_key.expression, _among(values)))
            if join_key.expression in self.nodes:
                tables[join_key.variable] &= {v.label for v in values if isinstance(v, Node)}
        # Ladybug gives a loop twice in an undirected pattern, so each direction is asked apart.
        for directions in product(
            *([hop.direction] if hop.direction else [1, -1] for hop in self.hops)
        ):
            ends: Ends = {}
            no_loops = []
            for hop, direction in zip(self.hops, directions, strict=True):
                ends[hop.variable] = (
                    (hop.left, hop.right) if direction > 0 else (hop.right, hop.left)
                )
                if direction < 0 and not hop.direction:
                    no_loops.append((hop.left, hop.right))
            narrowed = _narrowed(tables, ends)
            if all(narrowed.values()) and all(left != right for left, right in no_loops):
                yield from self._fetch(narrowed, ends, filters, no_loops)

    def _tables(self) -> tuple[Tables, list[Filter]]:
        """The tables that the filters on labels allow, and the filters that this leaves to do."""
        samples: dict[Variable, list[Element]] = {
            variable: [*(SAMPLE_NODES if variable in self.nodes else SAMPLE_RELATIONSHIPS)]
            for variable in self.variables
        }
        remaining = []
        for each in self.filters:
            if not reads([each.expression], [each.variable])[each.variable]:
                test, before = each.on_elements(), samples[each.variable]
                samples[each.variable] = list(filter(test, before))
                failed = {sample.label for sample in before if not test(sample)}
                if failed.isdisjoint(sample.label for sample in samples[each.variable]):
                    continue
            remaining.append(each)
        return {v: {sample.label for sample in kinds} for v, kinds in samples.items()}, remaining

    def _fetch(
        self,
        tables: Tables,
        ends: Ends,
        filters: list[Filter],
        unequal: list[tuple[Variable, Variable]],
    ) -> Iterator[Row]:
        alias = {variable: f"v{i}" for i, variable in enumerate(self.variables)}

        def reader(variable: Variable, wanted: set[str]) -> Reader:
            return Reader(alias[variable], sorted(tables[variable]), wanted)

        def node(variable: Variable) -> str:
            return f"({alias[variable]}:{':'.join(sorted(tables[variable]))})"

        patterns = [
            f"{node(start)}-[{alias[link]}:{'|'.join(sorted(tables[link]))}]->{node(end)}"
            for link, (start, end) in ends.items()
        ] or [node(self.nodes[0])]
        # Neo4j never uses a relationship twice in one MATCH.
        unequal = unequal + list(combinations(ends, 2))
        conditions = [
            f"id({alias[a]}) <> id({alias[b]})" for a, b in unequal if tables[a] & tables[b]
        ]
        for each in filters:
            wanted = reads([each.expression], [each.variable])[each.variable]
            conditions.append(
                self.database.filter(reader(each.variable, wanted), each.on_elements())
            )
        where = f" WHERE {' AND '.join(conditions)}" if conditions else ""

        wanted_of = self._wanted(ends)
        readers = {variable: reader(variable, wanted) for variable, wanted in wanted_of.items()}
        columns = [column for each in readers.values() for column in each.columns]
        # Equal rows come once, with their number, so that Ladybug does most of any counting.
        counted = not self.lazy and all("STRING[]" not in each.types for each in readers.values())
        columns.append("count(*)" if counted else "1")
        statement = f"MATCH {', '.join(patterns)}{where} RETURN {', '.join(columns)}"

        fetch = self.database.rows_on_demand if self.lazy else self.database.rows
        places = [(slot(variable), each, len(each.columns)) for variable, each in readers.items()]
        joined = [
            (slot(link), slot(start), slot(end))
            for link, (start, end) in ends.items()
            if wanted_of.get(link, set()) & {IDENTITY, WHOLE}
        ]
        for values in fetch(statement):
            match: Row = {COPIES: values[-1]}
            at = 0
            for place, each_reader, width in places:
                match[place] = each_reader.read(values[at : at + width])
                at += width
            for link_slot, start_slot, end_slot in joined:
                match[link_slot].ends = match[start_slot], match[end_slot]
            if match[COPIES]:
                yield match

    def _wanted(self, ends: Ends) -> Reads:
        wanted = reads([join_key.expression for join_key in self.keys], self.variables)
        for variable, names in self.outputs.items():
            wanted.setdefault(variable, set()).update(names)
        for link, nodes in ends.items():
            if marks := wanted.get(link, set()) & {IDENTITY, WHOLE}:
                for node in nodes:
                    wanted.setdefault(node, set()).update(marks)
        # In the pattern's order, so that the statement is the same in every process.
        return {variable: wanted[variable] for variable in self.variables if variable in wanted}


def _among(values: Iterable[Any]) -> Callable[[Any], bool]:
    keys = set(map(key, values))
    return lambda value: key(value) in keys


def _narrowed(tables: Tables, ends: Ends) -> Tables:
    """The tables that remain when each relationship must be able to join its ends."""
    narrowed = dict(tables)
    for variable, (start, end) in ends.items():
        links = [
            link
            for link in RELATIONSHIPS
            if link.type in narrowed[variable]
            and link.start in narrowed[start]
            and link.end in narrowed[end]
            and (start != end or link.start == link.end)
        ]
        narrowed[variable] = {link.type for link in links}
        narrowed[start] = {link.start for link in links}
        narrowed[end] = {link.end for link in links}
    return narrowed if narrowed == tables else _narrowed(narrowed, ends)
