"""Follows a pattern of variable length, one hop at a time for a whole batch of rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from kg.errors import LitbridgeError
from kg.stores.embedded.engine.rows import COPIES, Stage, batches
from kg.stores.embedded.language.expressions import Evaluator, Row, slot
from kg.stores.embedded.language.syntax import Hop, Variable
from kg.stores.embedded.language.values import Node, Relationship, key

# The ends of one step. No query can name them.
TAIL, HEAD = Variable("", -1), Variable("", -2)

# For each start, the rows that wait for a trail to each end, or to any (None).
Waiting = dict[object, dict[object, list[Row]]]


class _Trail(NamedTuple):
    start: object
    end: object
    node: Node
    relationships: dict[object, Relationship]


@dataclass
class Traversal:
    """Adds to each row the hop's list of relationships, and the `far` node if it has none."""

    hop: Hop
    shortest: str | None
    # Gives the relationships that leave TAIL, each with its HEAD.
    step: Stage
    near: Evaluator
    far: Variable
    bound_far: Evaluator | None

    def __call__(self, rows: Iterable[Row]) -> Iterator[Row]:
        backwards = self.far != self.hop.right
        for batch in batches(rows):
            waiting: Waiting = defaultdict(lambda: defaultdict(list))
            starts: dict[object, Node] = {}
            for row in batch:
                if (node := self.near(row)) is not None:
                    starts[key(node)] = node
                    end = key(self.bound_far(row)) if self.bound_far else None
                    waiting[key(node)][end].append(row)
            for trail in self._trails(starts, waiting):
                relationships = list(trail.relationships.values())[:: -1 if backwards else 1]
                found: Row = {slot(self.hop.variable): relationships}
                if not self.bound_far:
                    found[slot(self.far)] = trail.node
                for row in waiting[trail.start].get(trail.end if self.bound_far else None, ()):
                    yield row | found

    def _trails(self, starts: dict[object, Node], waiting: Waiting) -> Iterator[_Trail]:
        """The trails of the allowed lengths, shorter ones first."""
        fewest, most = self.hop.lengths or (1, 1)
        if self.shortest and fewest and any(start in ends for start, ends in waiting.items()):
            raise LitbridgeError("A shortest path needs two different nodes: add WHERE a <> b.")
        level = [_Trail(start, start, node, {}) for start, node in starts.items()]
        reached = {start: {start} for start in starts}
        exits: dict[object, list[Row]] = {}
        for length in count():
            if length >= fewest:
                yield from level
            if length == most or not level:
                return
            if self.shortest:
                done = {start for start in starts if waiting[start].keys() <= reached[start]}
                level = [trail for trail in level if trail.start not in done]
            self._look_up(level, exits)
            longer = self._extended(level, exits)
            level = self._first_to_arrive(longer, reached) if self.shortest else list(longer)

    def _look_up(self, level: list[_Trail], exits: dict[object, list[Row]]) -> None:
        frontier = {trail.end: trail.node for trail in level if trail.end not in exits}
        exits.update((end, []) for end in frontier)
        for step in self.step({slot(TAIL): node, COPIES: 1} for node in frontier.values()):
            exits[key(step[slot(TAIL)])].append(step)

    def _extended(self, level: list[_Trail], exits: dict[object, list[Row]]) -> Iterator[_Trail]:
        for start, end, _, used in level:
            for step in exits[end]:
                relationship, node = step[slot(self.hop.variable)], step[slot(HEAD)]
                if (identity := key(relationship)) not in used:
                    yield _Trail(start, key(node), node, {**used, identity: relationship})

    def _first_to_arrive(
        self, trails: Iterable[_Trail], reached: dict[object, set[object]]
    ) -> list[_Trail]:
        new = [trail for trail in trails if trail.end not in reached[trail.start]]
        for trail in new:
            reached[trail.start].add(trail.end)
        if self.shortest == "shortestpath":
            return list({(trail.start, trail.end): trail for trail in new}.values())
        return new
