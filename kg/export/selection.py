"""What every export holds: concepts, the claims about them, and the edges that those make."""

from typing import NamedTuple

import polars as pl

from kg.ask import resolve, scope
from kg.stores import projection
from kg.workspace import Snapshot

_EDGE = ["subject", "predicate", "object", "negated"]

# SemMedDB's spelling of a predicate with its negation, for where one name must carry both.
LABEL = pl.when("negated").then("NEG_" + pl.col("predicate")).otherwise("predicate")


class Selection(NamedTuple):
    """Sorted frames. `documents` holds the year and layer of each claim's document."""

    concepts: pl.DataFrame
    claims: pl.DataFrame
    documents: pl.DataFrame
    snapshot: Snapshot
    centre: str | None

    def edges(self) -> pl.DataFrame:
        """The stores' edges, and beside them a negated edge for whatever a document denies."""
        claims, documents = self.claims.lazy(), self.documents.lazy()
        stated = projection.edges(claims, documents).with_columns(negated=False)
        # A denial is the assertion of the negated edge, and is counted in the same way.
        denials = claims.filter("negated").with_columns(negated=False, sign=0)
        denied = projection.edges(denials, documents).with_columns(negated=True)
        best = (
            claims.sort(pl.col("sentence") == "", "hedged", -pl.col("confidence"), "id")
            .unique(_EDGE, keep="first")
            .select(*_EDGE, "sentence", sentence_document="document")
        )
        kinds = claims.group_by(_EDGE).agg(
            aspects=pl.col("aspect").drop_nulls().unique().sort(),
            # Only an imported claim has no mentions.
            sources=pl.when(pl.col("subject_entity").is_null())
            .then("source")
            .otherwise(pl.lit("litbridge"))
            .unique()
            .sort(),
        )
        edges = (
            pl.concat([stated, denied]).drop("denied").join(best, on=_EDGE).join(kinds, on=_EDGE)
        )
        return edges.select(*_EDGE, pl.exclude(_EDGE)).sort(_EDGE).collect()


def select(snapshot: Snapshot, around: str | None = None) -> Selection:
    """The whole graph, or the claims with `around` at one end. Retracted papers give none."""
    witnesses = scope.witnesses(snapshot, None)
    concepts, claims = snapshot.concepts, scope.within(snapshot.claims, witnesses)
    centre = None if around is None else resolve(snapshot, around)["id"]
    if centre:
        claims = claims.filter((pl.col("subject") == centre) | (pl.col("object") == centre))
    chosen = claims.sort("document", pl.col("id").str.len_bytes(), "id").collect()
    if centre:
        ends = {centre, *chosen["subject"], *chosen["object"]}
        concepts = concepts.filter(pl.col("id").is_in(list(ends)))
    usage = (
        scope.mentions(snapshot, witnesses)
        .group_by(id="concept")
        .agg(documents=pl.col("document").n_unique())
    )
    concepts = concepts.drop("parents").join(usage, on="id", how="left")
    documents = witnesses.join(chosen.lazy(), left_on="id", right_on="document", how="semi")
    return Selection(
        concepts.with_columns(pl.col("documents").fill_null(0)).sort("id").collect(),
        chosen,
        documents.select("id", "year", "layer").sort("id").collect(),
        snapshot,
        centre,
    )
