"""Streams of rows, and the ways to batch, group and sort them."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Any

from kg.stores.embedded.language.aggregates import AGGREGATES
from kg.stores.embedded.language.expressions import Evaluator, Row
from kg.stores.embedded.language.syntax import Aggregate
from kg.stores.embedded.language.values import key

Stage = Callable[[Iterable[Row]], Iterable[Row]]

# The slot that says how many equal rows a row stands for.
COPIES = object()


def chained(stages: Sequence[Stage]) -> Stage:
    def run(rows: Iterable[Row]) -> Iterable[Row]:
        for stage in stages:
            rows = stage(rows)
        return rows

    return run


def keeping(test: Callable[[Row], bool]) -> Stage:
    return lambda rows: filter(test, rows)


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Small at first, in case a LIMIT is soon met, and then large, since each costs a scan."""
    remaining, size = iter(rows), 1_000
    while batch := list(islice(remaining, size)):
        yield batch
        size = min(size * 8, 250_000)


def outcomes(stage: Stage, rows: Iterable[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """Each row, with what the stage makes of one copy of it."""
    origin = object()
    for batch in batches(rows):
        made: list[list[Row]] = [[] for _ in batch]
        for row in stage({**row, origin: i, COPIES: 1} for i, row in enumerate(batch)):
            made[row[origin]].append(row)
        yield from zip(batch, made, strict=True)


def one_by_one(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        yield from repeat({**row, COPIES: 1}, row[COPIES])


def distinct(rows: Iterable[Row], slots: Sequence[object]) -> Iterator[Row]:
    seen = set()
    for row in rows:
        identity = key([row[slot] for slot in slots])
        if identity not in seen:
            seen.add(identity)
            yield {**row, COPIES: 1}


@dataclass(slots=True)
class _Reversed:
    key: tuple[Any, ...]

    def __lt__(self, other: "_Reversed") -> bool:
        return other.key < self.key


def ordered(
    rows: Iterable[Row], order: Sequence[tuple[Evaluator, bool]], first: int | None
) -> list[Row]:
    """Sorted by each (value, descending) in turn. With `first`, no more than that are held."""

    def rank(row: Row) -> list[Any]:
        return [_Reversed(key(of(row))) if down else key(of(row)) for of, down in order]

    return sorted(rows, key=rank) if first is None else heapq.nsmallest(first, rows, key=rank)


class _Tally:
    """One aggregate's input from one group."""

    def __init__(self, aggregate: Aggregate, arguments: list[Evaluator]) -> None:
        self._aggregate = aggregate
        self._value, *self._options = arguments
        self._settings: list[Any] = []
        self._values: list[Any] = []
        self._seen: set[object] = set()
        self._count = 0

    def add(self, row: Row) -> None:
        if (value := self._value(row)) is None:
            return
        copies = row[COPIES]
        if self._aggregate.distinct:
            identity = key(value)
            copies = identity not in self._seen
            self._seen.add(identity)
        if not self._count:
            self._settings = [option(row) for option in self._options]
        self._count += copies
        if self._aggregate.name != "count":
            self._values += [value] * copies

    def result(self) -> Any:
        if self._aggregate.name == "count":
            return self._count
        return AGGREGATES[self._aggregate.name](self._values, *self._settings)


def grouped(
    rows: Iterable[Row], by: Sequence[Evaluator], aggregates: dict[Aggregate, list[Evaluator]]
) -> Iterator[list[Any]]:
    """Each group's keys and then its aggregates. With no keys there is always one group."""

    def tallies() -> list[_Tally]:
        return [_Tally(*item) for item in aggregates.items()]

    groups: dict[object, tuple[list[Any], list[_Tally]]] = {} if by else {(): ([], tallies())}
    for row in rows:
        values = [of(row) for of in by]
        identity = tuple(map(key, values))
        if identity not in groups:
            groups[identity] = values, tallies()
        for tally in groups[identity][1]:
            tally.add(row)
    for values, group in groups.values():
        yield values + [tally.result() for tally in group]
