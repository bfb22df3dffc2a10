"""Plans a MATCH as a chain of joins and traversals, with each condition as early as it can be."""

from collections.abc import Iterable, Iterator, Sequence

from kg.errors import LitbridgeError
from kg.stores.embedded.engine.database import Database
from kg.stores.embedded.engine.elements import Filter
from kg.stores.embedded.engine.joins import Join, JoinKey
from kg.stores.embedded.engine.reads import IDENTITY, WHOLE, Reads, reads
from kg.stores.embedded.engine.rows import Stage, chained, keeping
from kg.stores.embedded.engine.traversals import HEAD, TAIL, Traversal
from kg.stores.embedded.language.expressions import Row, Scope, condition, evaluator, slot
from kg.stores.embedded.language.syntax import (
    Call,
    Expression,
    Hop,
    Match,
    Pattern,
    Subquery,
    Syntax,
    Variable,
    call,
    unsupported,
)
from kg.stores.embedded.language.values import Path, Relationship, key


def is_random(tree: Syntax) -> bool:
    return call("rand") in tree.walk()


class MatchPlan:
    """`stages` bind the `new` variables. The caller must still test the `conditions` left over."""

    def __init__(
        self, database: Database, match: Match, scope: Scope, later: Reads, *, lazy: bool
    ) -> None:
        self._database, self._later, self._lazy = database, later, lazy
        self._scope = dict(scope)
        self._named = [
            (pattern.variable, pattern) for pattern in match.patterns if pattern.variable
        ]
        self._hops = [hop for pattern in match.patterns for hop in pattern.hops]
        self._shortest = next((p.shortest for p in match.patterns if p.shortest), None)
        self._check(match)
        self._traversals = [hop for hop in self._hops if hop.lengths or self._shortest]
        fixed = [hop for hop in self._hops if hop not in self._traversals]
        nodes = [pattern.first for pattern in match.patterns] + [hop.right for hop in self._hops]
        nodes = list(dict.fromkeys(nodes))
        self._joins = _connected([Join(database, [node], [], lazy) for node in nodes], fixed)
        # Within a join or a traversal no relationship repeats. Between them, that needs a test.
        self._scattered = len(self._traversals) + sum(bool(j.hops) for j in self._joins) > 1
        self.conditions = [*match.conditions, *(test for hop in fixed for test in hop.conditions)]
        self.conditions += [call("is not null", node) for node in nodes if node in scope]
        self.stages: list[Stage] = []
        self._plan()
        self.new = [v for v in self._scope if isinstance(v, Variable) and v not in scope]

    def _check(self, match: Match) -> None:
        links = [hop.variable for hop in self._hops] + [path for path, _ in self._named]
        nodes = {p.first for p in match.patterns} | {hop.right for hop in self._hops}
        for link in links:
            if link in self._scope or link in nodes or links.count(link) > 1:
                raise unsupported(f"second pattern for {link.name!r}", "give it a new name")
        if not self._shortest:
            return
        if len(self._hops) != 1:
            raise unsupported("shortest path beside other hops", "give it a MATCH of its own")
        if (self._hops[0].lengths or (1, 1))[0] > 1:
            raise LitbridgeError("A shortest path's least length must be 0 or 1.")
        if any(not test.variables().isdisjoint(links) for test in match.conditions):
            raise unsupported(
                "WHERE on a shortest path", "match p = (a)-[*..4]-(b), and ORDER BY length(p)"
            )

    def _plan(self) -> None:
        while True:
            self._test_what_is_bound()
            # A lone node that is already bound needs no join.
            self._joins = [j for j in self._joins if j.hops or j.nodes[0] not in self._scope]
            anchored = [j for j in self._joins if any(node in self._scope for node in j.nodes)]
            enough = all if self._shortest else any
            ready = [
                hop
                for hop in self._traversals
                if enough(end in self._scope for end in (hop.left, hop.right))
            ]
            if ready and not anchored:
                self._add_traversal(ready[0])
            elif self._joins:
                self._add_join(max(anchored or self._joins, key=self._selectivity))
            else:
                break
        if self._scattered:
            self.stages.append(keeping(self._repeats_no_relationship))
        self.stages.append(self._with_paths)
        self._bind(path for path, _ in self._named)

    def _bind(self, variables: Iterable[Variable]) -> None:
        self._scope |= {v: slot(v) for v in variables if v not in self._scope}

    def _simple_conditions(self) -> list[Expression]:
        return [c for c in self.conditions if not any(c.outermost(Subquery)) and not is_random(c)]

    def _test_what_is_bound(self) -> None:
        ready = [c for c in self._simple_conditions() if c.variables() <= self._scope.keys()]
        self.conditions = [c for c in self.conditions if c not in ready]
        if ready:
            self.stages.append(keeping(condition(ready, self._scope)))

    def _selectivity(self, join: Join) -> list[bool]:
        """Greater for a join with more equalities, and then with more conditions of any kind."""
        own = [c for c in self.conditions if not c.variables().isdisjoint(join.variables)]
        return sorted((isinstance(c, Call) and c.name in ("=", "in") for c in own), reverse=True)

    def _still_read(self, variables: Sequence[Variable]) -> Reads:
        waiting = self._traversals + [hop for join in self._joins for hop in join.hops]
        found = reads([*self.conditions, *(p for _, p in self._named), *waiting], variables)
        for variable in variables:
            if variable in self._later:
                found.setdefault(variable, set()).update(self._later[variable])
            if self._scattered and any(variable == hop.variable for hop in self._hops):
                found.setdefault(variable, set()).add(IDENTITY)
        return found

    def _add_join(self, join: Join) -> None:
        self._joins.remove(join)
        new = [variable for variable in join.variables if variable not in self._scope]
        join.keys = [JoinKey(n, n, evaluator(n, self._scope)) for n in join.nodes if n not in new]
        for test in self._simple_conditions():
            unbound = test.variables() - self._scope.keys()
            if len(unbound) != 1 or (variable := unbound.pop()) not in new:
                continue
            # Where a relationship is filtered, its nodes are not at hand.
            if variable not in join.nodes and reads([test], new)[variable] & {IDENTITY, WHOLE}:
                continue
            if test.variables() == {variable}:
                join.filters.append(Filter(variable, test))
            elif join_key := self._join_key(test, variable):
                join.keys.append(join_key)
            else:
                continue
            self.conditions.remove(test)
        join.outputs = self._still_read(new)
        self.stages.append(join)
        self._bind(new)

    def _join_key(self, test: Expression, variable: Variable) -> JoinKey | None:
        if isinstance(test, Call) and test.name == "=":
            for own, other in (test.arguments, test.arguments[::-1]):
                if own.variables() == {variable} and variable not in other.variables():
                    return JoinKey(variable, own, evaluator(other, self._scope))
        return None

    def _add_traversal(self, hop: Hop) -> None:
        self._traversals.remove(hop)
        forwards = hop.left in self._scope
        near, far = (hop.left, hop.right) if forwards else (hop.right, hop.left)
        wanted = self._still_read([hop.variable, far])
        direction = hop.direction if forwards else -hop.direction
        step = MatchPlan(
            self._database,
            Match(
                (Pattern(None, TAIL, (Hop(TAIL, hop.variable, HEAD, direction, ()),)),),
                hop.conditions,
            ),
            {TAIL: slot(TAIL)},
            {
                hop.variable: wanted.get(hop.variable, set()) | {IDENTITY},
                HEAD: wanted.get(far, set()) | {IDENTITY},
            },
            lazy=False,
        )
        if step.conditions:
            raise unsupported("such condition within a variable length", "test it with all(...)")
        start = evaluator(near, self._scope)
        end = evaluator(far, self._scope) if far in self._scope else None
        self.stages.append(Traversal(hop, self._shortest, chained(step.stages), start, far, end))
        self._bind([hop.variable, far])

    def _repeats_no_relationship(self, row: Row) -> bool:
        used = _relationships(row, self._hops)
        return len(set(map(key, used))) == len(used)

    def _with_paths(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            for variable, pattern in self._named:
                path = Path(row[self._scope[pattern.first]], _relationships(row, pattern.hops))
                row = {**row, slot(variable): path}
            yield row


def _relationships(row: Row, hops: Iterable[Hop]) -> list[Relationship]:
    values = (row[slot(hop.variable)] for hop in hops)
    return [each for value in values for each in (value if isinstance(value, list) else [value])]


def _connected(joins: list[Join], hops: list[Hop]) -> list[Join]:
    """Merges the joins of single nodes along the hops."""
    for hop in hops:
        left, right = (next(j for j in joins if end in j.nodes) for end in (hop.left, hop.right))
        if left is not right:
            joins.remove(right)
            left.nodes += right.nodes
            left.hops += right.hops
        left.hops.append(hop)
    return joins
