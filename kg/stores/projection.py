"""From a workspace's rows to those of the graph's relationships.

Here a node is known by its row, as numbers are far quicker to group and join than ids.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

if TYPE_CHECKING:
    from kg.vocabulary import Lexicon

# A suggestion counts for this share of an assertion.
_HEDGED_WEIGHT = 0.5
_UNIT = 2**32

# A document has one MENTIONS for each concept, with the first of these roles that applies.
_ROLES = pl.Enum(["condition", "intervention", "text", "heading"])


def numbered(rows: pl.LazyFrame, **nodes: pl.DataFrame) -> pl.LazyFrame:
    """With each id in the named columns replaced by its node's `row`, or by null if it has none."""
    for name, table in nodes.items():
        # Hashes join three times as fast as ids, and serve unless two nodes share one.
        hashes = table.select(pl.col("id").hash()).to_series()
        are_distinct = hashes.n_unique() == len(table)
        keys = table.select("row", (hashes if are_distinct else table["id"]).alias(name))
        keyed = rows.with_columns(pl.col(name).hash()) if are_distinct else rows
        rows = keyed.join(keys.lazy(), on=name, how="left").drop(name).rename({"row": name})
    return rows


def mentions(rows: pl.LazyFrame, documents: pl.DataFrame, concepts: pl.DataFrame) -> pl.DataFrame:
    """One row for each concept that one of these documents mentions, and does not deny."""
    stated = rows.filter(~pl.col("negated")).select("document", "concept", "role")
    pair = pl.col("document").cast(pl.Int64) * len(concepts) + pl.col("concept")
    # Sorting one packed number takes a fraction of the time and memory that grouping does.
    packed = (
        numbered(stated, document=documents, concept=concepts)
        .select(pair * len(_ROLES.categories) + pl.col("role").cast(_ROLES).to_physical())
        .drop_nulls()
        .collect(engine="streaming")
    )
    pairs, roles = np.divmod(np.sort(packed.to_series().to_numpy()), len(_ROLES.categories))
    firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
    document, concept = np.divmod(pairs[firsts], len(concepts))
    return pl.DataFrame(
        {
            "document": document.astype(np.uint32),
            "concept": concept.astype(np.uint32),
            "count": np.diff(firsts, append=len(pairs)).astype(np.uint32),
            "role": _ROLES.categories.cast(_ROLES).gather(roles[firsts]),
        }
    )


def usage(mentions: pl.DataFrame, years: pl.Series, concepts: int) -> pl.DataFrame:
    """In each concept's row, how many documents mention it and the year of the first."""
    never = np.iinfo(np.int32).max
    concept, first_year = mentions["concept"].to_numpy(), np.full(concepts, never, np.int32)
    np.minimum.at(
        first_year, concept, years.fill_null(never).gather(mentions["document"]).to_numpy()
    )
    return pl.DataFrame(
        {
            "documents": np.bincount(concept, minlength=concepts),
            "first_year": pl.Series(first_year).replace(never, None),
        }
    )


def edges(claims: pl.LazyFrame, documents: pl.LazyFrame) -> pl.LazyFrame:
    """One row for each subject, predicate and object that a document asserts or suggests.

    Only claims from `documents` count, and each document counts once, by its best claim. The
    confidence is the chance that at least one document was read correctly.
    """
    triple = ["subject", "predicate", "object"]
    stated = ~pl.col("negated")
    weight = pl.when("hedged").then(_HEDGED_WEIGHT).otherwise(1.0)
    by_document = (
        claims.select(
            *triple,
            "document",
            states=stated,
            asserts=stated & ~pl.col("hedged"),
            denies="negated",
            sign=pl.col("sign").cast(pl.Int64) * stated,
            confidence=pl.col("confidence") * weight * stated,
        )
        .group_by(*triple, "document")
        .agg(pl.max("states", "asserts", "denies", "confidence"), pl.sum("sign"))
        .join(documents.select("year", "layer", document="id"), on="document")
        .with_columns(
            pl.when("states").then(pl.col("document", "year", "layer")),
            sign=pl.col("sign").sign(),
            suggests=pl.col("states") & ~pl.col("asserts"),
            # A sum of whole numbers, unlike a product of floats, is the same in any order.
            doubt=((1 - pl.col("confidence")).log().clip(-50) * _UNIT).round().cast(pl.Int64),
        )
    )
    return (
        by_document.group_by(triple)
        .agg(
            pl.sum("sign"),
            support=pl.sum("asserts"),
            hedged=pl.sum("suggests"),
            denied=pl.sum("denies"),
            confidence=pl.sum("doubt"),
            documents=pl.col("document").drop_nulls(),
            first_year=pl.min("year"),
            last_year=pl.max("year"),
            layers=pl.col("layer").drop_nulls(),
        )
        .filter(pl.col("support") + pl.col("hedged") > 0)
        .with_columns(
            pl.col("sign").sign(),
            pl.col("support", "hedged", "denied").cast(pl.Int64),
            documents=_sorted(pl.col("documents")),
            layers=_sorted(pl.col("layers").list.unique()),
            confidence=(1 - (pl.col("confidence") / _UNIT).exp()).round(4),
        )
    )


def _sorted(lists: pl.Expr) -> pl.Expr:
    """polars sorts lists one by one, and most of these have a single item."""
    return pl.coalesce(pl.when(lists.list.len() > 1).then(lists).list.sort(), lists)


def parents(concepts: pl.DataFrame, held: Collection[str], lexicon: "Lexicon") -> pl.DataFrame:
    """Each `id` and `parent` of the concepts, and of the ancestors that the graph lacks."""
    pairs = concepts.select("id", parent="parents").explode("parent").drop_nulls()
    above, seen = [], set(held)
    waiting = pairs["parent"].unique().sort().to_list()
    while waiting:
        if (id := waiting.pop()) not in seen and (absent := lexicon.concept(id)):
            above += [(id, parent) for parent in absent.parents]
            waiting += absent.parents
        seen.add(id)
    return pl.concat([pairs, pl.DataFrame(above, pairs.schema, orient="row")])


def broader(parents: pl.DataFrame, concepts: pl.DataFrame) -> pl.DataFrame:
    """Each concept's nearest ancestors in the graph, so that a path up never ends at a gap."""
    pairs = parents.lazy().with_columns(concept="id", ancestor="parent")
    pairs = numbered(pairs, concept=concepts, ancestor=concepts)
    steps = pairs.collect()
    gaps = steps.filter(pl.col("concept").is_null()).select("id", "parent", "ancestor")
    reached = level = steps.drop_nulls("concept").select("concept", "parent", "ancestor")
    while len(level):
        onwards = level.select("concept", id="parent").join(gaps, on="id").drop("id").unique()
        level = onwards.join(reached, on=["concept", "parent"], how="anti")
        reached = pl.concat([reached, level])
    found = reached.filter(pl.col("concept") != pl.col("ancestor"))
    return found.select("concept", "ancestor").unique().sort(pl.all())
