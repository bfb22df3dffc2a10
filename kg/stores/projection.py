"""From a workspace's tables to the nodes and relationships that both stores hold."""

import polars as pl

from kg.schema import SYMMETRIC

# A suggestion counts for this share of an assertion.
_HEDGED_WEIGHT = 0.5


def oriented(claims: pl.LazyFrame) -> pl.LazyFrame:
    """The claims, with the smaller id as subject wherever the predicate has no direction."""
    swap = pl.col("predicate").is_in(sorted(SYMMETRIC)) & (pl.col("subject") > pl.col("object"))
    return claims.with_columns(
        subject=pl.when(swap).then("object").otherwise("subject"),
        object=pl.when(swap).then("subject").otherwise("object"),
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
        oriented(claims)
        .group_by(*triple, "document")
        .agg(
            states=stated.any(),
            asserts=(stated & ~pl.col("hedged")).any(),
            denies=pl.col("negated").any(),
            sign=(pl.col("sign").cast(pl.Int64) * stated).sum().sign(),
            confidence=(pl.col("confidence") * weight * stated).max(),
        )
        .join(documents.select("year", "layer", document="id"), on="document")
    )
    states = pl.col("states")
    return (
        by_document.group_by(triple)
        .agg(
            sign=pl.col("sign").sum().sign(),
            support=pl.col("asserts").sum().cast(pl.Int64),
            hedged=(states & ~pl.col("asserts")).sum().cast(pl.Int64),
            denied=pl.col("denies").sum().cast(pl.Int64),
            # Sorted, because a product of floats depends on their order.
            confidence=(1 - (1 - pl.col("confidence")).sort().product()).round(4),
            documents=pl.col("document").filter(states).sort(),
            first_year=pl.col("year").filter(states).min(),
            last_year=pl.col("year").filter(states).max(),
            layers=pl.col("layer").filter(states).unique().sort(),
        )
        .filter(pl.col("support") + pl.col("hedged") > 0)
    )
