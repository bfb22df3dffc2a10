"""The part of a graph that a question is about, and the options that select it."""

from collections.abc import Collection, Iterable

import polars as pl

from kg.ask.results import Concept
from kg.errors import LitbridgeError
from kg.workspace import Snapshot

# "Patients" and "Mice" are whom a paper is on, and not its topic.
STUDIED = ("population", "species")


def documents(snapshot: Snapshot, before: int | None, layer: str | None = None) -> pl.LazyFrame:
    """The documents of a layer from earlier years. An undated one is earlier than no year."""
    return chosen(snapshot.documents, before, layer)


def listing(
    snapshot: Snapshot, before: int | None = None, layer: str | None = None
) -> pl.LazyFrame:
    """What `documents` gives, from memory, with only the columns that choose among them."""
    columns = snapshot.documents.select("id", "year", "layer", "retracted")
    return chosen(snapshot.extracted.remember("listing", columns.collect).lazy(), before, layer)


def witnesses(snapshot: Snapshot, before: int | None, layer: str | None = None) -> pl.LazyFrame:
    """The documents that can give support: a retracted one cannot."""
    return documents(snapshot, before, layer).filter(~pl.col("retracted"))


def mentions(snapshot: Snapshot, among: pl.LazyFrame) -> pl.LazyFrame:
    """The mentions in these documents, less those that the text denies."""
    return within(snapshot.mentions.filter(~pl.col("negated")), among)


def within(rows: pl.LazyFrame, among: pl.LazyFrame) -> pl.LazyFrame:
    """The rows that come from these documents."""
    return rows.join(among.select(document="id"), on="document", how="semi")


def of_documents(rows: pl.LazyFrame, ids: Iterable[str], column: str = "document") -> pl.LazyFrame:
    """As `within`, but a scan skips the parts of a shard that cannot hold these few documents."""
    return rows.filter(pl.col(column).is_in(list(ids)))


def concepts(snapshot: Snapshot, ids: Collection[str]) -> dict[str, Concept]:
    """Those of the concepts that the graph holds, by id."""
    rows = snapshot.catalogue.filter(pl.col("id").is_in(list(ids)))
    return {id: Concept(id=id, name=name, type=type) for id, name, type in rows.rows()}


def relinked(snapshot: Snapshot) -> list[str]:
    """The concepts that corrections have given mentions to, or taken mentions from."""
    ends = pl.concat([snapshot.moves["concept"], snapshot.moves["target"]])
    return ends.drop_nulls().unique().to_list()


def one_of(choices: Collection[str], given: str, what: str) -> str:
    """The choice that `given` spells, in any letter case."""
    for choice in choices:
        if choice.casefold() == given.casefold():
            return choice
    raise LitbridgeError(f"There is no {what} {given!r}. Choose from {', '.join(choices)}.")


def limit(top: int) -> int | None:
    """`top` as the end of a slice, where 0 stands for no end."""
    if top < 0:
        raise LitbridgeError(f"top is {top}. Give a positive number, or 0 for every result.")
    return top or None


def chosen(rows: pl.LazyFrame, before: int | None, layer: str | None) -> pl.LazyFrame:
    """The rows of a layer from earlier years."""
    if before is not None:
        rows = rows.filter(pl.col("year") < before)
    return rows if layer is None else rows.filter(pl.col("layer") == layer)
