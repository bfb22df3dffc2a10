"""Claims from another graph as the rows of a shard's tables."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from kg.records import Concept
from kg.workspace.rows import concept_row
from kg.workspace.tables import CLAIMS, DOCUMENTS, STORED, Tables


class Imported(NamedTuple):
    """Rows with some of the columns of the documents and claims tables, and the claims' ends."""

    documents: pl.DataFrame
    claims: pl.DataFrame
    concepts: Iterable[Concept]


def combine(new: Imported, held: Tables) -> Tables:
    """The tables of the documents to which `new` adds something, with all that is `held` of them.

    Where both have a row, the new one counts, and the held one fills its gaps.
    """
    documents = new.documents.with_columns(
        text="title", layer=pl.lit("articles"), retracted=False, fingerprint=pl.lit("")
    )
    lists = (name for name, kind in DOCUMENTS.items() if kind == pl.List and name != "entities")
    documents = documents.with_columns(pl.lit([], DOCUMENTS[name]).alias(name) for name in lists)
    documents = _updated(held["documents"], _whole(documents, DOCUMENTS), "title", "text", "year")
    claims = _updated(held["claims"], _whole(new.claims, CLAIMS), "sentence")
    changed = pl.concat(
        [
            _differing(documents, held["documents"].select("id", "title", "year"))["id"],
            _differing(claims, held["claims"])["document"],
        ]
    ).implode()
    claims = claims.filter(pl.col("document").is_in(changed))
    mentions = (
        pl.concat(claims.select("document", concept=end) for end in ("subject", "object"))
        .unique()
        .sort("document", "concept")
        .with_columns(role=pl.lit("text"), negated=False)
    )
    users = mentions.group_by(id="concept").agg(documents="document", uses=pl.len())
    described = pl.DataFrame([concept_row(c, []) for c in new.concepts], STORED["concepts"])
    concepts = pl.concat([described, held["concepts"]]).sort("id", maintain_order=True)
    tables = {
        "documents": documents.filter(pl.col("id").is_in(changed)),
        "concepts": concepts.unique("id", keep="first").drop("documents", "uses").join(users, "id"),
        "mentions": mentions,
        "claims": claims,
        "events": pl.DataFrame(),
    }
    return {table: _whole(rows, STORED[table]) for table, rows in tables.items()}


def _whole(rows: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """The rows with every column of their table. Those that they lack are null."""
    return pl.concat([pl.DataFrame(schema=schema), rows], how="diagonal_relaxed").cast(schema)


def _updated(held: pl.DataFrame, new: pl.DataFrame, *optional: str) -> pl.DataFrame:
    def filled(name: str) -> pl.Expr:
        absent = pl.col(name).cast(pl.String).fill_null("") == ""
        return pl.when(absent).then(pl.coalesce(f"{name}_held", name)).otherwise(name).alias(name)

    both = new.join(held.select("id", *optional), on="id", how="left", suffix="_held")
    updated = both.with_columns(map(filled, optional)).select(new.columns)
    return pl.concat([updated, held.join(new, on="id", how="anti")]).sort("id")


def _differing(rows: pl.DataFrame, held: pl.DataFrame) -> pl.DataFrame:
    return rows.join(held, on=held.columns, how="anti", nulls_equal=True)
