"""The array types, and the few operations on them, that discovery's modules share."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

_DENSE = 2_000_000  # cells that are quicker to spread out than to sort

Owner = TypeVar("Owner")
Value = TypeVar("Value")


def kept(make: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
    """Cache a result for as long as its argument lives."""
    made: WeakKeyDictionary[Owner, Value] = WeakKeyDictionary()

    def get(owner: Owner) -> Value:
        if owner not in made:
            made[owner] = make(owner)
        return made[owner]

    return get


def matrix(
    rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], values: ArrayLike = 1
) -> sparse.csr_array:
    """Values that are listed for the same cell add up."""
    places = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    data = np.broadcast_to(np.asarray(values, np.float32), len(places[0]))
    return sparse.csr_array((data, places), shape=shape)


def refilled(cells: sparse.csr_array, values: ArrayLike) -> sparse.csr_array:
    """The same cells, with other values."""
    data = np.asarray(values, np.float32)
    return sparse.csr_array((data, cells.indices, cells.indptr), shape=cells.shape)


def only(cells: sparse.csr_array, kept: Flags) -> sparse.csr_array:
    """The stored values that are flagged."""
    places = np.flatnonzero(kept)
    ends = places.searchsorted(cells.indptr).astype(cells.indptr.dtype)
    return sparse.csr_array((cells.data[places], cells.indices[places], ends), shape=cells.shape)


def stacked(parts: list[sparse.csr_array]) -> sparse.csr_array:
    return sparse.vstack(parts or [sparse.csr_array((0, 0), dtype=np.float32)], format="csr")


def rows_of(cells: sparse.csr_array) -> Integers:
    """The row of each stored value."""
    return np.repeat(np.arange(cells.shape[0], dtype=np.int32), np.diff(cells.indptr))


def row(cells: sparse.csr_array, number: int) -> Integers:
    """The columns in which a row has values."""
    return np.asarray(cells.indices[cells.indptr[number] : cells.indptr[number + 1]])


def flags(size: int, numbers: ArrayLike) -> Flags:
    chosen = np.zeros(size, bool)
    chosen[np.asarray(numbers, np.intp)] = True
    return chosen


def blocks(costs: Integers, budget: int) -> list[slice]:
    """Runs of items whose costs add up to about the budget."""
    starts = np.flatnonzero(np.diff(np.cumsum(costs, dtype=np.int64) // budget, prepend=-1))
    return [slice(*bounds) for bounds in pairwise([*starts.tolist(), len(costs)])]


def greatest(values: Floats, most: int) -> Integers:
    """The places of the greatest values, in no order."""
    return np.argpartition(-values, most)[:most] if len(values) > most else np.arange(len(values))


def values_at(cells: sparse.csr_array, rows: Integers, columns: Integers) -> Floats:
    """SciPy's own look-up scans a row for each cell, which a hub's row makes quadratic."""
    if cells.shape[0] * cells.shape[1] <= _DENSE:
        return np.asarray(cells.toarray()[rows, columns])
    cells.sort_indices()
    width = np.int64(cells.shape[1])
    keys = np.append(rows_of(cells) * width + cells.indices, cells.shape[0] * width)
    wanted = rows * width + columns
    places = np.searchsorted(keys, wanted)
    return np.where(keys[places] == wanted, np.append(cells.data, np.float32(0))[places], 0)


def common(xs: Integers, ys: Integers) -> Integers:
    """What two sorted sets share, at the cost of the smaller."""
    few, many = sorted((xs, ys), key=len)
    return few[many.take(np.searchsorted(many, few), mode="clip") == few] if len(few) else few
