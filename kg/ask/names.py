"""The names and CURIEs of a graph's concepts, in memory.

The tables are made from the uncorrected graph and then mended, so a correction remakes neither.
"""

from collections.abc import Callable

import polars as pl

from kg.ask import scope
from kg.vocabulary.names import fold
from kg.workspace import Snapshot
from kg.workspace.corrections import Relink

NAME = pl.Schema({"key": pl.String(), "id": pl.String(), "own": pl.Boolean()})


def linked(ids: pl.Expr) -> pl.Expr:
    """Whether a vocabulary names the concept, and not just the text that it was found in."""
    return ~ids.str.starts_with("litbridge:")


def names(snapshot: Snapshot) -> pl.DataFrame:
    """Every folded name. `own` marks a vocabulary's name for a concept, as against a synonym."""
    relinked = [
        (fold(each.name or each.concept.name), each.target.id, False)
        for each in snapshot.corrections
        if isinstance(each, Relink) and each.target
    ]
    return _mended(snapshot.named, "names-2", _names, relinked)


def curies(snapshot: Snapshot) -> pl.DataFrame:
    """Every id and cross-reference, in lower case. `own` marks an id."""
    return _mended(snapshot.named, "curies-1", _curies, [])


def usage(snapshot: Snapshot, before: int | None = None) -> pl.DataFrame:
    """The number of `documents` that mention each concept, for those that any does."""
    graph = snapshot.named

    def earlier() -> pl.DataFrame:
        return counted(scope.within(graph.mentions, scope.documents(graph, before)))

    def mend() -> pl.DataFrame:
        changed = scope.relinked(graph)
        afresh = counted(graph.mentions.filter(pl.col("concept").is_in(changed)))
        return pl.concat([whole.filter(~pl.col("id").is_in(changed)), afresh])

    if before is not None:
        return graph.remember(f"usage before {before}", earlier)
    whole = graph.extracted.table("usage-1", lambda: counted(graph.extracted.mentions))
    return graph.remember("corrected usage", mend) if graph.corrections else whole


def counted(mentions: pl.LazyFrame) -> pl.DataFrame:
    documents = pl.col("document").n_unique().cast(pl.Int64).alias("documents")
    return mentions.filter(~pl.col("negated")).group_by(id="concept").agg(documents).collect()


def _mended(
    graph: Snapshot,
    name: str,
    tabulate: Callable[[pl.DataFrame], pl.DataFrame],
    more: list[tuple[str, str, bool]],
) -> pl.DataFrame:
    def mend() -> pl.DataFrame:
        rows = [whole, tabulate(graph.gained), pl.DataFrame(more, NAME, orient="row")]
        return pl.concat(rows).filter(pl.col("id").is_in(graph.catalogue["id"].implode()))

    whole = graph.extracted.table(name, lambda: tabulate(graph.extracted.concepts.collect()))
    return graph.remember(f"corrected {name}", mend) if graph.corrections else whole


def _names(concepts: pl.DataFrame) -> pl.DataFrame:
    columns = "id", "name", "synonyms", linked(pl.col("id")).alias("linked")
    rows = [
        (key, id, is_linked and key == fold(name))
        for id, name, synonyms, is_linked in concepts.select(columns).iter_rows()
        for key in {fold(spelling) for spelling in (name, *synonyms)} - {""}
    ]
    return pl.DataFrame(rows, NAME, orient="row").sort("key", "id")


def _curies(concepts: pl.DataFrame) -> pl.DataFrame:
    rows = concepts.select("id", key=pl.concat_list("id", "xrefs")).explode("key")
    return rows.select(pl.col("key").str.to_lowercase(), "id", own=pl.col("key") == pl.col("id"))
