"""The only Cypher that Ladybug is asked: directed patterns, with one table for each variable."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from kg.stores.embedded.engine.database import Database
from kg.stores.embedded.engine.elements import Filter, Reader
from kg.stores.embedded.engine.reads import IDENTITY, WHOLE, Reads
from kg.stores.embedded.engine.rows import COPIES
from kg.stores.embedded.language.expressions import Row, slot
from kg.stores.embedded.language.syntax import Hop, Variable
from kg.stores.embedded.tables import Table

Pair = tuple[Variable, Variable]


@dataclass(frozen=True)
class Variant:
    """One way for a pattern to lie in the tables. `ends` has each relationship's start and end."""

    tables: dict[Variable, Table]
    ends: dict[Variable, Pair] = field(default_factory=dict)
    different: tuple[Pair, ...] = ()

    def along(
        self, hops: Sequence[Hop], allowed: Mapping[Variable, list[Table]]
    ) -> Iterator["Variant"]:
        """Each way to go on through the hops."""
        if not hops:
            yield self
            return
        hop = hops[0]
        for direction in [hop.direction] if hop.direction else [1, -1]:
            start, end = (hop.left, hop.right) if direction > 0 else (hop.right, hop.left)
            # A loop fits an undirected hop both ways, but Neo4j gives it once.
            no_loop = ((start, end),) if direction < 0 and not hop.direction else ()
            for table in allowed[hop.variable] if start != end or not no_loop else ():
                tables = {start: table.ends[0], end: table.ends[1], **self.tables}
                if all(
                    tables[node] is needed and needed in allowed[node]
                    for node, needed in zip((start, end), table.ends, strict=True)
                ):
                    yield from Variant(
                        {**tables, hop.variable: table},
                        {**self.ends, hop.variable: (start, end)},
                        self.different + no_loop,
                    ).along(hops[1:], allowed)


def fetch(
    database: Database, variant: Variant, filters: list[Filter], wanted: Reads, *, lazy: bool
) -> Iterator[Row]:
    """The variant's matches, each with what is wanted of its variables."""
    alias = {variable: f"v{i}" for i, variable in enumerate(variant.tables)}
    readers = {v: Reader(table, wanted[v]) for v, table in variant.tables.items() if v in wanted}
    columns = [column for v, reader in readers.items() for column in reader.columns(alias[v])]
    # Equal rows come once, with their number, so that Ladybug does most of any counting.
    counted = not lazy and not any(reader.has_lists for reader in readers.values())
    columns.append("count(*)" if counted else "1")
    statement = f"{_match(database, variant, filters, alias)} RETURN {', '.join(columns)}"

    places = [(slot(variable), reader) for variable, reader in readers.items()]
    with_ends = [
        (slot(link), slot(start), slot(end))
        for link, (start, end) in variant.ends.items()
        if wanted.get(link, set()) & {IDENTITY, WHOLE}
    ]
    for values in database.rows_on_demand(statement) if lazy else database.rows(statement):
        match: Row = {COPIES: values[-1]}
        at = 0
        for place, reader in places:
            match[place] = reader.read(values[at : (at := at + len(reader.types))])
        for link, start, end in with_ends:
            match[link].ends = match[start], match[end]
        if match[COPIES]:
            yield match


def _match(
    database: Database, variant: Variant, filters: list[Filter], alias: dict[Variable, str]
) -> str:
    """A MATCH for each hop. In one MATCH, filters between hops make Ladybug lose or invent rows."""
    tables = variant.tables
    conditions = [
        ({each.variable}, database.condition(each, tables[each.variable], alias[each.variable]))
        for each in filters
        if each.verdict(tables[each.variable]) is None
    ]
    # Neo4j never uses a relationship twice in one MATCH.
    conditions += [
        ({a, b}, f"id({alias[a]}) <> id({alias[b]})")
        for a, b in [*variant.different, *combinations(variant.ends, 2)]
        if tables[a] is tables[b]
    ]
    hops: list[tuple[Variable, ...]] = [
        (start, link, end) for link, (start, end) in variant.ends.items()
    ]
    clauses, bound = [], set[Variable]()
    for part in hops or [tuple(tables)]:
        names = [f"{alias[variable]}:{tables[variable].name}" for variable in part]
        pattern = ("({})-[{}]->({})" if hops else "({})").format(*names)
        before, bound = bound, bound.union(part)
        due = [text for needs, text in conditions if needs <= bound and not needs <= before]
        clauses.append(f"MATCH {pattern}" + (f" WHERE {' AND '.join(due)}" if due else ""))
    return " WITH * ".join(clauses)
