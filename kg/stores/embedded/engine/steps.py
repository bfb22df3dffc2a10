"""One step through the graph, for a whole frame of rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kg.stores.embedded.engine.codes import matches
from kg.stores.embedded.engine.columns import Column, Mask
from kg.stores.embedded.engine.streams import Frame, gathered, origins, taken
from kg.stores.embedded.language.syntax import Variable
from kg.stores.embedded.language.values import type_name
from kg.stores.tables import NO_ROW, ROW_BITS, LinkTable, NodeTable, Numbers, Tables

_NEAR = object()


class Used(NamedTuple):
    """The slot of a relationship that a MATCH has used. A hop's slots sort from left to right."""

    place: int
    hop: Variable


class Way(NamedTuple):
    """A table, and the end from which it is followed: 0 for the start, 1 for the end."""

    table: LinkTable
    near: int


@dataclass(frozen=True)
class Step:
    """Follows the `ways`, and puts each relationship in the slot `link`, and its end in `far`.

    `sift` drops those that can be ruled out by these two slots, before they multiply any rows.
    """

    tables: Tables
    ways: Sequence[Way]
    undirected: bool
    link: object
    far: object
    sift: Callable[[Frame], Frame]

    def __call__(
        self, frame: Frame, near: Numbers, used: Used, target: Numbers | None = None
    ) -> Iterator[Frame]:
        """The rows with each relationship from their `near` node, or from it to their `target`."""
        exits = gathered(self._exits(near, target), [_NEAR, self.link, self.far])
        ours, theirs = [near], [exits[_NEAR].at]
        if target is not None:
            ours, theirs = [*ours, target], [*theirs, exits[self.far].at]
        for rows, found in matches(ours, theirs):
            link = exits[self.link][found]
            # Neo4j never uses a relationship twice in one MATCH.
            fresh = np.ones(len(rows), bool)
            for slot in (slot for slot in frame if isinstance(slot, Used)):
                fresh &= frame[slot].at[rows] != link.at
            if fresh.any():
                link, far = link[fresh], exits[self.far][found[fresh]]
                yield {**taken(frame, rows[fresh]), self.far: far, self.link: link, used: link}

    def cost(self, near: Numbers) -> int:
        """How many rows the step would make, at most."""
        total = 0
        for table, side in self.ways:
            if len(rows := _rows_in(table.ends[side], near)):
                visits = np.bincount(rows, minlength=rows.max() + 2)
                total += int(visits.take(table.end_rows[side], mode="clip").sum())
        return total

    def _exits(self, near: Numbers, target: Numbers | None) -> Iterator[Frame]:
        for table, side in self.ways:
            if not len(sources := _rows_in(table.ends[side], near)):
                continue
            rows = np.flatnonzero(_among(table.end_rows[side], sources))
            if target is not None:
                sinks = _rows_in(table.ends[1 - side], target)
                rows = rows[_among(table.end_rows[1 - side][rows], sinks)]
            here, there = table.end_numbers(side, rows), table.end_numbers(1 - side, rows)
            found = {_NEAR: here, self.link: rows + table.first, self.far: there}
            frame = origins(len(rows)) | {s: Column(self.tables, at) for s, at in found.items()}
            # A loop fits an undirected hop both ways, but Neo4j gives it once.
            yield self.sift(taken(frame, here != there) if self.undirected and side else frame)


def node_numbers(column: Column, tables: Tables) -> Numbers:
    if not isinstance(column.values, Tables):
        column = Column.of(column.to_list(), tables)
    if not isinstance(column.values, Tables):
        value = next(value for value in column.to_list() if value is not None)
        raise TypeError(f"expected a node but got {type_name(value)}")
    return column.at


def _rows_in(table: NodeTable, numbers: Numbers) -> Numbers:
    rows: Numbers = numbers[numbers >> ROW_BITS == table.number] & NO_ROW
    return rows


def _among(rows: Numbers, wanted: Numbers) -> Mask:
    # Any row past the wanted ones, as NO_ROW is, falls on the last flag.
    flags = np.zeros(wanted.max(initial=0) + 2, bool)
    flags[wanted] = True
    return flags.take(rows, mode="clip")
