"""How a database differs from a table.

Each element carries a digest of what was written, so the difference comes from the database itself,
and there is no record of progress to go wrong. The server sums the digests in small buckets, and
lists only the buckets whose sums are not ours.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl

from kg.stores.frames import frame
from kg.stores.neo4j.connection import DIGEST
from kg.stores.neo4j.statements import Statements, statements_for
from kg.stores.tables import LinkTable, NodeTable

if TYPE_CHECKING:
    from neo4j import Session

_BUCKET = 64
_SLICE = 1_000_000
# A sum takes only the high bits of each digest, so that it cannot overflow.
_LOW_BITS = 2**22


class Difference(NamedTuple):
    """Each frame has the `row` and `digest` to write, the database's `element`, or all three."""

    table: NodeTable | LinkTable
    statements: Statements
    create: pl.DataFrame
    update: pl.DataFrame
    remove: pl.DataFrame


def compare(session: "Session", table: NodeTable | LinkTable, workspace: str) -> Difference:
    statements = statements_for(table)
    wanted, held = _suspects(session, statements, _digests(table, workspace))
    # An element that is there twice is written over, and its copy removed.
    is_current = held.is_in(wanted["digest"].implode()) & held.is_unique()
    missing = wanted.filter(~pl.col("digest").is_in(held.filter(is_current).implode()))
    stale = _elements(session, statements, held.filter(~is_current).unique().to_list())
    key = list(statements.key)
    candidates = missing if len(stale) else missing.clear()
    keyed = candidates.hstack(frame(table, candidates["row"].to_numpy()).select(key))
    update = keyed.join(stale.unique(key, keep="first"), on=key, maintain_order="left").drop(key)
    return Difference(
        table,
        statements,
        create=missing.filter(~pl.col("row").is_in(update["row"].implode())),
        update=update,
        remove=stale.join(update, on="element", how="anti").select("element"),
    )


def _digests(table: NodeTable | LinkTable, workspace: str) -> pl.DataFrame:
    """If polars ever hashes differently, everything is written once more, and that is all."""
    digest = (pl.struct(pl.all(), pl.lit(workspace)).hash() // 4).cast(pl.Int64)
    slices = np.split(table.rows, range(_SLICE, len(table.rows), _SLICE))
    digests = pl.concat(frame(table, rows).select(digest=digest) for rows in slices)
    return digests.with_columns(row=table.rows)


def _suspects(
    session: "Session", statements: Statements, wanted: pl.DataFrame
) -> tuple[pl.DataFrame, pl.Series]:
    """The wanted rows, and the database's digests, in the buckets in which the two differ."""
    count = len(wanted) // _BUCKET + 1
    bucket = pl.col("digest") % count
    ours = wanted.group_by(bucket).agg(sum=(pl.col("digest") // _LOW_BITS + 1).sum())
    # In lists, which the driver reads far faster than as many rows.
    buckets, sums = session.run(
        f"{statements.marked} WITH x.{DIGEST} AS digest "
        f"WITH digest % $count AS bucket, sum(digest / {_LOW_BITS} + 1) AS total "
        "RETURN collect(bucket), collect(total)",
        count=count,
    ).single(strict=True)
    both = pl.concat([ours, pl.DataFrame([buckets, sums], ours.schema, orient="col")])
    differing = both.filter(both.is_unique())["digest"].unique()
    held = [pl.Series(dtype=pl.Int64)]
    if buckets and len(differing):
        lists = session.run(
            f"{statements.ours} AND x.{DIGEST} % $count IN $buckets "
            f"RETURN x.{DIGEST} % 256, collect(x.{DIGEST})",
            count=count,
            buckets=differing.to_list(),
        )
        held += [pl.Series(digests) for _, digests in lists]
    return wanted.filter(bucket.is_in(differing.implode())), pl.concat(held)


def _elements(session: "Session", statements: Statements, digests: list[int]) -> pl.DataFrame:
    """The key and the element id of those with these digests."""
    columns = {**statements.key, "element": "elementId(x)"}
    query = f"{statements.ours} AND x.{DIGEST} IN $digests RETURN {', '.join(columns.values())}"
    rows = session.run(query, digests=digests).values() if digests else []
    return pl.DataFrame(rows, schema=dict.fromkeys(columns, pl.String), orient="row")
