"""Groups a stream of rows, and aggregates each group."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import polars as pl

from kg.stores.embedded.engine.codes import combined, dense, firsts
from kg.stores.embedded.engine.columns import NULL, Column
from kg.stores.embedded.engine.streams import ORIGIN, Frame, gathered, groups, origins, size, taken
from kg.stores.embedded.language.aggregates import AGGREGATES
from kg.stores.embedded.language.syntax import Aggregate
from kg.stores.tables import Numbers, Tables

# The slot in which a row is `at` the number of equal rows that it stands for.
_COPIES = object()
_MARK = pl.Series([True])


def grouped(
    frames: Iterable[Frame],
    keys: Sequence[object],
    aggregates: dict[Aggregate, list[object]],
    count: int,
    tables: Tables,
) -> Frame:
    """A row for each group, or with no keys for each of `count` origins.

    Each aggregate reads the slots that it is mapped to, and is itself the slot of its result.
    """
    inputs = [slot for slots in aggregates.values() for slot in slots]
    counted = [slots[0] for a, slots in aggregates.items() if a.name == "count" and not a.distinct]

    def prepared(frame: Frame) -> Frame:
        # A plain count needs only to know which values are null.
        marks = {slot: Column(_MARK, NULL * frame[slot].is_null()) for slot in counted}
        return {**frame, **marks, _COPIES: Column.of_numbers(np.ones(size(frame), np.int64))}

    def merged(frame: Frame) -> Frame:
        codes = combined([groups(frame, keys), *(frame[slot].distinct()[1] for slot in inputs)])
        rows = np.sort(firsts(codes))
        copies = _totals(codes, frame[_COPIES].at, len(rows))[codes[rows]]
        return {**taken(frame, rows), _COPIES: Column.of_numbers(copies)}

    keeps_order = any(a.name == "collect" and not a.distinct for a in aggregates)
    frame = gathered(
        map(prepared, frames), [*keys, *inputs, _COPIES], None if keeps_order else merged
    )
    group, result = frame[ORIGIN].at, origins(count)
    if keys:
        codes = groups(frame, keys)
        # Groups come in the order of their first rows.
        rows, group = dense(firsts(codes)[codes])
        result = {slot: frame[slot][rows] for slot in (ORIGIN, *keys)}
    for aggregate, slots in aggregates.items():
        arguments = [frame[slot] for slot in slots]
        result[aggregate] = _aggregated(
            aggregate, arguments, group, frame[_COPIES].at, size(result), tables
        )
    return result


def _aggregated(
    aggregate: Aggregate,
    arguments: list[Column],
    group: Numbers,
    copies: Numbers,
    count: int,
    tables: Tables,
) -> Column:
    column, *options = arguments
    rows = np.flatnonzero(~column.is_null())
    if aggregate.distinct:
        rows = rows[np.sort(firsts(combined([group[rows], column[rows].ranks()])))]
        copies = np.ones_like(copies)
    if aggregate.name == "count":
        return Column.whole(pl.Series(_totals(group[rows], copies[rows], count)))
    if aggregate.name in ("min", "max"):
        return _extremes(column[rows], group[rows], count, greatest=aggregate.name == "max")
    rows = rows[np.argsort(group[rows], kind="stable")]
    rows = np.repeat(rows, copies[rows])
    values, settings = column[rows].to_list(), [option[rows].to_list() for option in options]
    edges = np.searchsorted(group[rows], np.arange(count + 1)).tolist()
    function = AGGREGATES[aggregate.name]
    results = [
        function(values[start:end], *(each[start] for each in settings if start < end))
        for start, end in pairwise(edges)
    ]
    return Column.of(results, tables)


def _totals(group: Numbers, numbers: Numbers, count: int) -> Numbers:
    totals = np.zeros(count, np.int64)
    np.add.at(totals, group, numbers)
    return totals


def _extremes(column: Column, group: Numbers, count: int, *, greatest: bool) -> Column:
    ranks = column.ranks() * (-1 if greatest else 1)
    best = np.full(count, len(ranks))
    np.minimum.at(best, group, ranks)
    winners, at = np.flatnonzero(ranks == best[group]), np.full(count, NULL)
    # Backwards, so that the first of equals is written last.
    at[group[winners[::-1]]] = column.at[winners[::-1]]
    return Column(column.values, at)
