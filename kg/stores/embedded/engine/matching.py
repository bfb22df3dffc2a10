"""Matches patterns a step at a time, with each condition tested as early as it can be.

The next step is chosen for each frame, by how many rows it would make.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from kg.stores.embedded.engine.codes import matches
from kg.stores.embedded.engine.columns import Column, stacked
from kg.stores.embedded.engine.evaluation import applied, evaluate, filtered
from kg.stores.embedded.engine.patterns import Patterns
from kg.stores.embedded.engine.steps import Step, Used, node_numbers
from kg.stores.embedded.engine.streams import Frame, Slicer, gathered, origins, size, taken
from kg.stores.embedded.engine.traversals import shortest_trails, trails
from kg.stores.embedded.language.expressions import slot
from kg.stores.embedded.language.syntax import (
    Call,
    Expression,
    Hop,
    Variable,
)
from kg.stores.embedded.language.values import Path
from kg.stores.tables import Numbers, Tables

# Where a trail has come to, while the node at which it must end is already bound.
_TIP = object()


@dataclass(frozen=True)
class _Rest:
    """What is left to do for a frame."""

    unbound: frozenset[Variable]
    hops: tuple[Hop, ...]
    conditions: tuple[Expression, ...]

    def about(self, *variables: Variable) -> list[Expression]:
        """The conditions that name no other variable."""
        return [test for test in self.conditions if test.variables() <= set(variables)]

    def without(
        self, bound: Iterable[Variable], tested: Sequence[Expression], hop: Hop | None = None
    ) -> "_Rest":
        return _Rest(
            self.unbound.difference(bound),
            tuple(other for other in self.hops if other != hop),
            tuple(test for test in self.conditions if test not in tested),
        )


class Matcher:
    """The stage that extends each row with each match of the patterns."""

    def __init__(self, tables: Tables, patterns: Patterns) -> None:
        self._tables, self._patterns, self._scope = tables, patterns, patterns.scope
        self._slicers: dict[int, Slicer] = defaultdict(Slicer)
        self._scanned: dict[tuple[Expression, ...], Frame] = {}

    def __call__(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        patterns = self._patterns
        everything = _Rest(frozenset(patterns.early), patterns.hops, tuple(patterns.tests))
        for frame in frames:
            yield from map(self._finished, self._completions(frame, everything, 0))

    def _completions(self, frame: Frame, rest: _Rest, depth: int) -> Iterator[Frame]:
        due = [test for test in rest.conditions if rest.unbound.isdisjoint(test.variables())]
        frame, rest = self._passing(due, frame), rest.without([], due)
        if not size(frame):
            return
        if not rest.unbound and not rest.hops:
            yield frame
            return
        enough = all if self._patterns.shortest else any
        ready = [h for h in rest.hops if enough(e not in rest.unbound for e in (h.left, h.right))]
        if ready:
            hop = min(ready, key=partial(self._cost, frame, rest)) if ready[1:] else ready[0]
            longer, rest = self._along(hop, frame, rest)
        else:
            nodes = [node for node in self._patterns.nodes if node in rest.unbound]
            longer, rest = self._from(max(nodes, key=partial(_selectivity, rest)), frame, rest)
        for each in self._slicers[depth](longer):
            yield from self._completions(each, rest, depth + 1)

    def _passing(self, tests: Iterable[Expression], frame: Frame) -> Frame:
        return filtered(frame, tests, self._scope, self._tables)

    def _numbers(self, frame: Frame, node: Variable) -> Numbers:
        return node_numbers(frame[self._scope[node]], self._tables)

    def _step(self, hop: Hop, near: Variable, far: object, tests: Sequence[Expression]) -> Step:
        ways = self._patterns.ways(hop, near)
        sift = partial(self._passing, tests)
        return Step(self._tables, ways, not hop.direction, slot(hop.variable), far, sift)

    def _cost(self, frame: Frame, rest: _Rest, hop: Hop) -> tuple[bool, int]:
        """A hop between bound nodes adds next to no rows, and a run may add any number."""
        near, far = _ends(hop, rest)
        if hop in self._patterns.runs or far not in rest.unbound:
            return hop in self._patterns.runs, 0
        return False, self._step(hop, near, _TIP, ()).cost(self._numbers(frame, near))

    def _along(self, hop: Hop, frame: Frame, rest: _Rest) -> tuple[Iterable[Frame], _Rest]:
        near, far = _ends(hop, rest)
        starts = self._numbers(frame, near)
        target = None if far in rest.unbound else self._numbers(frame, far)
        place = slot(far) if target is None else _TIP
        if hop not in self._patterns.runs:
            tests = rest.about(hop.variable, *([far] if target is None else []))
            found = self._step(hop, near, place, tests)(
                frame, starts, Used(0, hop.variable), target
            )
            return found, rest.without([hop.variable, far], tests, hop)
        step = self._step(hop, near, place, hop.conditions)
        if self._patterns.shortest and target is not None:
            every = self._patterns.shortest == "allshortestpaths"
            found = shortest_trails(frame, starts, target, hop, step, every=every)
        else:
            found = trails(frame, starts, hop, step, 1 if near == hop.left else -1)
            if target is not None:
                found = (taken(f, f[_TIP].at == self._numbers(f, far)) for f in found)
        return found, rest.without([far], [], hop)

    def _from(self, node: Variable, frame: Frame, rest: _Rest) -> tuple[Iterable[Frame], _Rest]:
        """The rows with each node that may be this variable."""
        tests = rest.about(node)
        candidates = (self._passing(tests, each) for each in Slicer()(self._every(node)))
        sides = [found for test in rest.conditions if (found := _sides(test, node, rest))]
        if size(frame) > 1 or sides:
            if (key := (node, *tests)) not in self._scanned:
                self._scanned[key] = gathered(candidates, [slot(node)])
            candidates = (each for each in [self._scanned[key]])
        joined = (
            {**taken(frame, rows), slot(node): each[slot(node)][found]}
            for each in candidates
            if size(each)
            for rows, found in matches(*self._keys(frame, each, sides))
        )
        return joined, rest.without([node], tests)

    def _every(self, node: Variable) -> Iterator[Frame]:
        for table in self._patterns.homes(node):
            numbers = table.rows + table.first
            yield origins(len(numbers)) | {slot(node): Column(self._tables, numbers)}

    def _keys(
        self, frame: Frame, nodes: Frame, sides: Sequence[tuple[Expression, Expression]]
    ) -> tuple[list[Numbers], list[Numbers]]:
        """Codes that are equal wherever the sides are. The equalities are still tested after."""
        ours: list[Numbers] = [np.zeros(size(frame), np.int64)]
        theirs: list[Numbers] = [np.zeros(size(nodes), np.int64)]
        for own, other in sides:
            wanted = evaluate(other, self._scope, frame, self._tables)
            ranks = stacked([wanted, evaluate(own, self._scope, nodes, self._tables)]).ranks()
            ours.append(np.where(wanted.is_null(), -1, ranks[: len(wanted)]))
            theirs.append(ranks[len(wanted) :])
        return ours, theirs

    def _finished(self, frame: Frame) -> Frame:
        """With the lists and paths that are named, in place of the relationships used."""
        used = [place for place in frame if isinstance(place, Used)]

        def relationships(*hops: Hop) -> list[Column]:
            steps = (sorted(place for place in used if place.hop == hop.variable) for hop in hops)
            return [frame[place] for places in steps for place in places]

        done = {place: column for place, column in frame.items() if not isinstance(place, Used)}
        for hop in (hop for hop in self._patterns.runs if hop.variable.name):
            columns = relationships(hop)
            done[slot(hop.variable)] = applied(lambda *r: [*r], columns, size(frame), self._tables)
        for variable, pattern in self._patterns.paths.items():
            columns = [frame[self._scope[pattern.first]], *relationships(*pattern.hops)]
            done[slot(variable)] = applied(
                lambda n, *r: Path(n, [*r]), columns, size(frame), self._tables
            )
        return done


def _ends(hop: Hop, rest: _Rest) -> tuple[Variable, Variable]:
    return (hop.right, hop.left) if hop.left in rest.unbound else (hop.left, hop.right)


def _selectivity(rest: _Rest, node: Variable) -> list[int]:
    """Greater for a node with more equalities, then other tests, then labels."""
    own = [test for test in rest.conditions if test.variables() & rest.unbound == {node}]
    names = (test.name if isinstance(test, Call) else "" for test in own)
    return sorted(({"=": 2, "in": 2, "has label": 0}.get(name, 1) for name in names), reverse=True)


def _sides(test: Expression, node: Variable, rest: _Rest) -> tuple[Expression, Expression] | None:
    """Of an equality between something of the node, and something of the bound variables."""
    if isinstance(test, Call) and test.name == "=":
        for own, other in (test.arguments, test.arguments[::-1]):
            names = other.variables()
            if own.variables() == {node} and names and rest.unbound.isdisjoint(names):
                return own, other
    return None
