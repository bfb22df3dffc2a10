"""Streams of frames, and the ways to slice, gather, sort and cut them."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from kg.errors import LitbridgeError
from kg.stores.embedded.engine.codes import SLICE, combined, count_of, firsts
from kg.stores.embedded.engine.columns import Column, Mask, stacked
from kg.stores.tables import Numbers

# Rows, with a column in each slot.
Frame = dict[object, Column]
Stage = Callable[[Iterable[Frame]], Iterable[Frame]]

# Every frame has this slot. A subquery runs once for a whole frame of outer rows, and here each of
# its rows is `at` the outer row that it belongs to.
ORIGIN = object()

# A query runs in its caller's process. A cell is one slot of one row, and takes 8 bytes.
MOST_CELLS = 250_000_000


def size(frame: Frame) -> int:
    return len(frame[ORIGIN])


def origins(count: int) -> Frame:
    return {ORIGIN: Column.of_numbers(np.arange(count))}


def taken(frame: Frame, rows: Numbers | Mask | slice) -> Frame:
    return {slot: column[rows] for slot, column in frame.items()}


def check_room(cells: int) -> None:
    if cells > MOST_CELLS:
        raise LitbridgeError(
            "The query would hold too much in memory: connect its patterns, "
            "and bound its paths as in [*..3]."
        )


def chained(stages: Sequence[Stage]) -> Stage:
    def run(frames: Iterable[Frame]) -> Iterable[Frame]:
        for stage in stages:
            frames = stage(filter(size, frames))
        return filter(size, frames)

    return run


class Slicer:
    """Cuts the first frames small, since a LIMIT may be met before the rest is worked out."""

    def __init__(self) -> None:
        self._most = SLICE // 500 + 1

    def __call__(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        for frame in frames:
            done = 0
            while done < size(frame):
                yield taken(frame, slice(done, done := done + self._most))
                if done < size(frame):
                    self._most = min(self._most * 25, SLICE)


def gathered(
    frames: Iterable[Frame], slots: Iterable[object], shrink: Callable[[Frame], Frame] | None = None
) -> Frame:
    """These slots of all the frames, in one. `shrink` makes room whenever many rows are held."""
    kept = dict.fromkeys([ORIGIN, *slots])
    held: list[Frame] = []

    def whole() -> Frame:
        return {slot: stacked([frame[slot] for frame in held]) for slot in kept}

    rows, room = 0, 2 * SLICE
    for frame in frames:
        held.append({slot: frame[slot] for slot in kept})
        rows += size(frame)
        if shrink and rows > room:
            held = [shrink(whole())]
            rows = size(held[0])
            room = max(room, 3 * rows)
        check_room(rows * len(kept))
    return whole()


def groups(frame: Frame, slots: Iterable[object]) -> Numbers:
    """A dense code for each row, the same for those of one origin with equal values."""
    return combined([frame[ORIGIN].at, *(frame[slot].ranks() for slot in slots)])


def distinct(frames: Iterable[Frame], slots: Sequence[object]) -> Frame:
    def once(frame: Frame) -> Frame:
        return taken(frame, np.sort(firsts(groups(frame, slots))))

    return once(gathered(frames, slots, once))


def ordered(
    frames: Iterable[Frame],
    slots: Iterable[object],
    order: Sequence[tuple[object, bool]],
    first: int | None,
) -> Frame:
    """Sorted by each (slot, descending) in turn. Rows after the `first` may be left out."""

    def ranks(frame: Frame, slot: object, descending: bool) -> Numbers:
        codes = frame[slot].ranks()
        return count_of(codes) - codes if descending else codes

    def best(frame: Frame) -> Frame:
        codes = frame[ORIGIN].at
        for by in order:
            codes = combined([codes, ranks(frame, *by)])
            # Later keys are needed only for the rows that are still in the running.
            if first is not None and first < len(codes) and not frame[ORIGIN].at.any():
                running = codes <= np.partition(codes, first)[first]
                frame, codes = taken(frame, running), codes[running]
        rows = np.argsort(codes, kind="stable")
        return taken(frame, rows if frame[ORIGIN].at.any() else rows[:first])

    return best(gathered(frames, slots, None if first is None else best))


def cut(frames: Iterable[Frame], count: int, start: int, stop: int | None) -> Iterator[Frame]:
    """The rows from `start` to `stop`, of each of `count` origins."""
    seen = np.zeros(count, np.int64)
    for frame in frames:
        origin = frame[ORIGIN].at
        counts, order = np.bincount(origin, minlength=count), np.argsort(origin, kind="stable")
        places = np.empty_like(origin)
        places[order] = np.arange(len(origin)) + (seen + counts - np.cumsum(counts))[origin[order]]
        yield taken(frame, (places >= start) & (stop is None or places < stop))
        seen += counts
        if stop is not None and seen.min() >= stop:
            return
