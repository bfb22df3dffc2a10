"""Operations on whole columns, for the types on which polars and Cypher agree.

Each gives None for any other input, and never fails.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl

from kg.stores.embedded.engine.columns import DTYPES, NULL, Column, Mask, stacked
from kg.stores.embedded.language.values import Element
from kg.stores.layout import TYPE_LABELS
from kg.stores.tables import LinkTable, NodeTable, Numbers, Tables

_STRING, _BOOLEAN, _ANY = [pl.String], [pl.Boolean], list(DTYPES.values())

# Each takes this many arguments, all of one of these types.
_PLAIN: dict[str, tuple[int, list[Any], Callable[..., pl.Series]]] = {
    "=": (2, _ANY, operator.eq),
    "<>": (2, _ANY, operator.ne),
    "<": (2, _ANY, operator.lt),
    "<=": (2, _ANY, operator.le),
    ">": (2, _ANY, operator.gt),
    ">=": (2, _ANY, operator.ge),
    "and": (2, _BOOLEAN, operator.and_),
    "or": (2, _BOOLEAN, operator.or_),
    "not": (1, _BOOLEAN, operator.invert),
    "starts with": (2, _STRING, lambda text, part: text.str.starts_with(part)),
    "ends with": (2, _STRING, lambda text, part: text.str.ends_with(part)),
    "contains": (2, _STRING, lambda text, part: text.str.contains(part, literal=True)),
    "tolower": (1, _STRING, lambda text: text.str.to_lowercase()),
    "toupper": (1, _STRING, lambda text: text.str.to_uppercase()),
}

_TYPES_BY_LABEL = {label: type for type, label in TYPE_LABELS.items()}
_TRUTHS = pl.Series([False, True])


def apply(name: str, arguments: list[Column]) -> Column | None:
    match name, arguments:
        case "is null" | "is not null", [column]:
            return _truths(column.is_null() == (name == "is null"))
        case "=" | "<>", [Column(Tables(), a), Column(Tables(), b)]:
            return _truths((a == b) == (name == "="), unknown=(a == NULL) | (b == NULL))
        case "has label", [Column(Tables()) as elements, label]:
            return _by_table(elements, lambda table, rows: _has_label(table, rows, _only(label)))
        case "type" | "startnode" | "endnode", [Column(Tables() as tables) as elements]:
            return _by_table(elements, lambda table, rows: _of_link(name, table, rows, tables))
        case "in", [item, items]:
            return _contained(item, items)
        case _, [first, *others] if name in _PLAIN:
            count, dtypes, function = _PLAIN[name]
            alike = all(other.dtype == first.dtype for other in others)
            if len(arguments) == count and alike and first.dtype in dtypes:
                rest = ((c[:1] if _is_constant(c) else c).series() for c in others)
                return Column.whole(function(first.series(), *rest))
    return None


def property_of(owner: Column, name: str) -> Column | None:
    def read(table: NodeTable | LinkTable, rows: Numbers) -> Column:
        if name in table.properties:
            return Column(table.column(name), rows)
        return Column.constant(None, len(rows))

    return _by_table(owner, read) if isinstance(owner.values, Tables) else None


def _by_table(
    elements: Column, read: Callable[[NodeTable | LinkTable, Numbers], Column | None]
) -> Column | None:
    pieces, order, done = [], np.empty(len(elements), np.int64), 0
    for table, places, rows in elements.by_table():
        piece = read(table, rows) if table else Column.constant(None, len(rows))
        if piece is None:
            return None
        pieces.append(piece)
        order[places] = np.arange(done, done := done + len(rows))
    return pieces[0] if len(pieces) == 1 else stacked(pieces)[order]


def _has_label(table: NodeTable | LinkTable, rows: Numbers, label: str) -> Column:
    if isinstance(table, LinkTable) and label in table.labels and len(table.labels) > 1:
        return Column.whole(table.types.gather(rows) == label)
    if table.labels == ("Concept",) and label in _TYPES_BY_LABEL:
        return Column.whole(table.column("type").gather(rows) == _TYPES_BY_LABEL[label])
    return _truths(np.full(len(rows), label in table.labels))


def _of_link(
    name: str, table: NodeTable | LinkTable, rows: Numbers, tables: Tables
) -> Column | None:
    if not isinstance(table, LinkTable):
        return None
    if name == "type":
        many = len(table.labels) > 1
        return Column(table.types, rows) if many else Column.constant(table.labels[0], len(rows))
    return Column(tables, table.end_numbers(int(name == "endnode"), rows))


def _contained(item: Column, items: Column) -> Column | None:
    # No stored list holds a null.
    if items.dtype == pl.List(pl.String) and _is_constant(item) and type(_only(item)) is str:
        return Column.whole(items.series().list.contains(_only(item)))
    listed = _only(items) if _is_constant(items) else None
    if not isinstance(listed, list) or not listed:
        return None
    kinds = set(map(type, listed))
    if item.dtype == pl.String and kinds == {str}:
        return Column.whole(item.series().is_in(listed))
    if isinstance(item.values, Tables) and all(issubclass(kind, Element) for kind in kinds):
        return _truths(np.isin(item.at, [each.number for each in listed]), item.at == NULL)
    return None


def _truths(holds: Mask, unknown: Mask | bool = False) -> Column:
    return Column(_TRUTHS, np.where(unknown, NULL, holds))


def _is_constant(column: Column) -> bool:
    return bool(len(column) and (column.at == column.at[0]).all())


def _only(column: Column) -> Any:
    return column[:1].to_list()[0]
