"""Grouping and joining, for rows that are given as integer codes."""

from collections.abc import Iterator, Sequence

import numpy as np

from kg.stores.tables import Numbers

# The most rows that a join makes at once.
SLICE = 1_000_000


def dense(codes: Numbers) -> tuple[Numbers, Numbers]:
    """The distinct codes in order, and each row's place among them."""
    if not len(codes) or (span := int(codes.max() - (least := codes.min()))) > 8 * len(codes):
        return np.unique(codes, return_inverse=True)
    # Where they lie close together, ticking them off is far quicker than sorting.
    offsets, present = codes - least, np.zeros(span + 1, bool)
    present[offsets] = True
    return np.flatnonzero(present) + least, (np.cumsum(present) - 1)[offsets]


def count_of(codes: Numbers) -> int:
    return int(codes.max(initial=-1)) + 1


def combined(columns: Sequence[Numbers]) -> Numbers:
    """One dense code for each row of codes from 0 up. It sorts as they do, the first one first."""
    codes = columns[0]
    for column in columns[1:]:
        if count_of(codes) * count_of(column) >= 2**63:
            codes = dense(codes)[1]
        codes = codes * count_of(column) + column
    return dense(codes)[1]


def firsts(codes: Numbers) -> Numbers:
    """For each dense code, the first row that has it."""
    rows = np.full(count_of(codes), len(codes))
    np.minimum.at(rows, codes, np.arange(len(codes)))
    return rows


def spread(counts: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    """Each row, repeated by its count, and the number of each repeat. It comes in slices."""
    ends = np.cumsum(counts)
    starts = ends - counts
    for low in range(0, int(counts.sum()), SLICE):
        high = low + SLICE
        first, last = np.searchsorted(ends, low, "right"), np.searchsorted(starts, high)
        within = np.minimum(ends[first:last], high) - np.maximum(starts[first:last], low)
        rows = np.repeat(np.arange(first, last), within)
        yield rows, np.arange(low, low + len(rows)) - starts[rows]


def matches(left: Sequence[Numbers], right: Sequence[Numbers]) -> Iterator[tuple[Numbers, Numbers]]:
    """The pairs of rows whose keys are all equal, in the order of the left ones."""
    keys = [dense(np.concatenate(sides))[1] for sides in zip(left, right, strict=True)]
    codes = combined(keys) if len(keys) > 1 else keys[0]
    ours, theirs = np.split(codes, [len(left[0])])
    counts = np.bincount(theirs, minlength=count_of(codes))
    starts, order = np.cumsum(counts) - counts, np.argsort(theirs, kind="stable")
    for rows, repeats in spread(counts[ours]):
        yield rows, order[starts[ours[rows]] + repeats]
