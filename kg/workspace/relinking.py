"""Rows as they read once some mentions have moved to another concept, or to none.

`moves` has a row for each such mention: its `document`, `entity`, `concept` and new `target`.
"""

from collections.abc import Collection

import polars as pl

from kg.schema import SYMMETRIC

_ENDS = ("subject", "object")


def touched(table: str, moves: pl.DataFrame) -> pl.Expr:
    """A test that is cheap on a whole table, and that every row which may change passes."""
    in_document = pl.col("document").is_in(moves["document"].unique().implode())
    if table == "events":
        return in_document
    columns = ["concept"] if table == "mentions" else [*_ENDS, "species"]
    concepts = moves["concept"].unique().to_list()
    return in_document & pl.any_horizontal(pl.col(columns).is_in(concepts)).fill_null(False)


def mentions(rows: pl.DataFrame, moves: pl.DataFrame) -> pl.DataFrame:
    return _moved(rows, moves, "concept", "entity").drop_nulls("concept")


def claims(rows: pl.DataFrame, moves: pl.DataFrame) -> pl.DataFrame:
    """A claim goes with either of its ends, and when its two ends become one."""
    subject, object = map(pl.col, _ENDS)
    moved = rows.with_columns(loop=subject == object)
    for end in _ENDS:
        moved = _moved(moved, moves, end, f"{end}_entity")
    species = moves.sort("entity").unique(["document", "concept"], keep="first").drop("entity")
    moved = _moved(moved, species, "species").drop_nulls(_ENDS)
    backwards = pl.col("predicate").is_in(SYMMETRIC) & (subject > object)
    return (
        moved.filter(pl.col("loop") | (subject != object))
        .with_columns(
            pl.when(backwards).then(f"{other}{suffix}").otherwise(end + suffix).alias(end + suffix)
            for end, other in (_ENDS, _ENDS[::-1])
            for suffix in ("", "_entity")
        )
        .drop("loop")
    )


def events(rows: pl.DataFrame, moves: pl.DataFrame) -> pl.DataFrame:
    return _pruned(rows, _moved(_arguments(rows), moves, "concept", "entity"), [])


def without(rows: pl.DataFrame, ids: Collection[str]) -> pl.DataFrame:
    """The events that are left when these go."""
    return _pruned(rows, _arguments(rows), list(ids))


def _arguments(events: pl.DataFrame) -> pl.DataFrame:
    return events.select("id", "document", "arguments").explode("arguments").unnest("arguments")


def _pruned(rows: pl.DataFrame, arguments: pl.DataFrame, gone: list[str]) -> pl.DataFrame:
    """An event goes when it loses all of its themes, and then so may the events around it."""
    fields = rows["arguments"].explode().struct.fields
    themed = _arguments(rows).filter(role="Theme").select("id").unique()
    while True:
        is_filled = pl.col("concept").is_not_null() | ~pl.col("event").is_in(gone)
        arguments = arguments.filter(is_filled)
        themeless = themed.join(arguments.filter(role="Theme"), on="id", how="anti")
        if not (lost := set(themeless["id"]).difference(gone)):
            break
        gone = [*gone, *lost]
    kept = arguments.group_by("id").agg(arguments=pl.struct(fields))
    return (
        rows.filter(~pl.col("id").is_in(gone))
        .with_columns(pl.col("arguments").list.head(0))
        .update(kept, on="id")
    )


def _moved(
    rows: pl.DataFrame, moves: pl.DataFrame, concept: str, entity: str | None = None
) -> pl.DataFrame:
    """The rows, with the targets of their moved mentions in the column `concept`."""
    keys = {"document": "document", "concept": concept} | ({"entity": entity} if entity else {})
    found = rows.join(
        moves.rename(keys).with_columns(is_moved=True),
        on=list(keys.values()),
        how="left",
        nulls_equal=True,
        maintain_order="left",
    )
    meant = pl.when("is_moved").then("target").otherwise(concept)
    return found.with_columns(meant.alias(concept)).select(rows.columns)
