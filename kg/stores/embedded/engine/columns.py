"""A column of Cypher values. Rows only point at values, so they are cheap to repeat and drop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kg.stores.embedded.engine.codes import dense
from kg.stores.embedded.language.values import Element, element, key
from kg.stores.tables import NO_ROW, ROW_BITS, LinkTable, NodeTable, Numbers, Tables

Mask = NDArray[np.bool_]

NULL = -1
DTYPES = {str: pl.String, int: pl.Int64, float: pl.Float64, bool: pl.Boolean}
_NO_VALUES: list[Any] = []


@dataclass(frozen=True, slots=True)
class Column:
    """Each row is `at` one of the `values`, or at NULL.

    Values of one plain type are a Series, and nodes and relationships go by their numbers in the
    tables. Any others are a list.
    """

    values: pl.Series | Tables | list[Any]
    at: Numbers

    @classmethod
    def of(cls, values: list[Any], tables: Tables) -> "Column":
        kinds = set(map(type, values)) - {type(None)}
        if all(issubclass(kind, Element) for kind in kinds):
            numbers = (NULL if value is None else value.number for value in values)
            return cls(tables, np.fromiter(numbers, np.int64))
        # polars has its own ideas of which floats are equal.
        if kinds == {float} and not {"nan", "-0.0"}.isdisjoint(map(repr, values)):
            kinds.clear()
        if len(kinds) == 1 and (dtype := DTYPES.get(kinds.pop())):
            return cls.whole(pl.Series(values, dtype=dtype))
        return cls.whole(values)

    @classmethod
    def whole(cls, values: pl.Series | list[Any]) -> "Column":
        return cls(values, np.arange(len(values)))

    @classmethod
    def constant(cls, value: Any, size: int) -> "Column":
        if value is None:
            return cls.of_numbers(np.full(size, NULL))
        return cls(pl.Series([value]), np.zeros(size, np.int64))

    @classmethod
    def of_numbers(cls, numbers: Numbers) -> "Column":
        """One for the engine's own use, which is read only through `at`."""
        return cls(_NO_VALUES, numbers)

    def __len__(self) -> int:
        return len(self.at)

    def __getitem__(self, rows: Numbers | Mask | slice) -> "Column":
        return Column(self.values, self.at[rows])

    @property
    def dtype(self) -> pl.DataType | None:
        return self.values.dtype if isinstance(self.values, pl.Series) else None

    def series(self) -> pl.Series:
        """The value in each row, of a column that has a `dtype`."""
        assert isinstance(self.values, pl.Series)
        at = pl.Series(self.at)
        return self.values.gather(at.set(at == NULL, None) if NULL in self.at else at)

    def to_list(self) -> list[Any]:
        if isinstance(self.values, pl.Series):
            return self.series().to_list()
        if isinstance(self.values, Tables):
            return [None if at == NULL else element(self.values, at) for at in self.at.tolist()]
        return [None if at == NULL else self.values[at] for at in self.at.tolist()]

    def is_null(self) -> Mask:
        missing: Mask = self.at == NULL
        if isinstance(self.values, pl.Series) and self.values.has_nulls():
            return self.series().is_null().to_numpy()
        if isinstance(self.values, list):
            return np.array([value is None for value in self.to_list()], bool)
        return missing

    def by_table(self) -> Iterator[tuple[NodeTable | LinkTable | None, Numbers | slice, Numbers]]:
        """For nodes and relationships: each table, where its elements stand, and their rows."""
        assert isinstance(self.values, Tables)
        numbers = self.at >> ROW_BITS
        present = np.flatnonzero(np.bincount(numbers - NULL)) + NULL
        for number in present:
            places = np.flatnonzero(numbers == number) if len(present) > 1 else slice(None)
            table = None if number == NULL else self.values.all[number]
            yield table, places, self.at[places] & NO_ROW

    def distinct(self) -> tuple["Column", Numbers]:
        """A column with no value needlessly repeated, and each row's place in it."""
        used, places = dense(self.at)
        once = Column(self.values, used)
        if self.dtype is None or len(used) < 2:
            return once, places
        rows = once.series().alias("value").to_frame().with_row_index()
        kept, merged = dense(
            rows.select(pl.first("index").over("value")).to_series().cast(pl.Int64).to_numpy()
        )
        return once[kept], merged[places]

    def ranks(self) -> Numbers:
        """Dense codes that sort as ORDER BY does, and differ where DISTINCT sees a difference."""
        if isinstance(self.values, Tables):
            return dense(np.where(self.at == NULL, len(self.values.all) << ROW_BITS, self.at))[1]
        once, places = self.distinct()
        ranks = np.empty(len(once), np.int64)
        if self.dtype in DTYPES.values():
            ranks[once.series().arg_sort(nulls_last=True).to_numpy()] = np.arange(len(once))
        else:
            keys = list(map(key, once.to_list()))
            order = sorted(range(len(keys)), key=keys.__getitem__)
            for rank, (_, rows) in enumerate(groupby(order, keys.__getitem__)):
                for row in rows:
                    ranks[row] = rank
        return ranks[places]


def stacked(columns: Sequence[Column]) -> Column:
    """One after another."""
    if not columns:
        return Column.constant(None, 0)
    filled = [column for column in columns if (column.at != NULL).any()] or columns
    if all(column.values is filled[0].values for column in filled):
        return Column(filled[0].values, np.concatenate([column.at for column in columns]))
    dtype = filled[0].dtype if len({column.dtype for column in filled}) == 1 else None
    pieces: list[Any] = []
    ats, offset = [], 0
    for column in columns:
        used, places = dense(column.at)
        once = Column(column.values, used)
        if dtype is None:
            pieces += once.to_list()
        else:
            pieces.append(
                once.series() if once.dtype == dtype else pl.Series(dtype=dtype).clear(len(once))
            )
        ats.append(places + offset)
        offset += len(once)
    return Column(pieces if dtype is None else pl.concat(pieces, rechunk=True), np.concatenate(ats))
