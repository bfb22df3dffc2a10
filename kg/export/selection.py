"""What every export holds: concepts, the claims about them, and the edges that those make."""

import polars as pl

from kg.ask import resolve, scope
from kg.stores import projection
from kg.workspace import Snapshot

_EDGE = ["subject", "predicate", "object", "negated"]

# SemMedDB's spelling of a predicate with its negation, for where one name must carry both.
LABEL = pl.when("negated").then("NEG_" + pl.col("predicate")).otherwise("predicate")
# Within a document, C2 comes before C10.
CLAIM_ORDER = pl.col("id").str.len_bytes(), pl.col("id")


class Selection:
    """The whole graph, or the claims with `around` at one end. Retracted papers give none.

    `documents` are those that an export of texts holds. The frames are read only when needed.
    """

    def __init__(self, snapshot: Snapshot, around: str | None = None) -> None:
        self.snapshot = snapshot
        self.centre = None if around is None else resolve(snapshot, around)["id"]
        self._witnesses = scope.witnesses(snapshot, None)
        self.documents = self._witnesses.select("id", "year", "layer")
        self.claims = scope.within(snapshot.claims, self._witnesses)
        if self.centre:
            at_centre = pl.any_horizontal(pl.col("subject", "object") == self.centre)
            claims = self.claims.filter(at_centre).collect()
            self.claims = claims.lazy()
            self.documents = self.documents.filter(pl.col("id").is_in(claims["document"].implode()))

    def concepts(self) -> pl.DataFrame:
        """By id, each with the number of the whole graph's `documents` that mention it."""
        concepts = self.snapshot.concepts.drop("parents")
        if self.centre:
            claims = self.claims.collect()
            ends = {self.centre, *claims["subject"], *claims["object"]}
            concepts = concepts.filter(pl.col("id").is_in(list(ends)))
        usage = (
            scope.mentions(self.snapshot, self._witnesses)
            .group_by(id="concept")
            .agg(documents=pl.col("document").n_unique())
        )
        concepts = concepts.join(usage, on="id", how="left")
        return concepts.with_columns(pl.col("documents").fill_null(0)).sort("id").collect()

    def edges(self) -> pl.DataFrame:
        """The stores' edges, and beside them a negated edge for whatever a document denies."""
        claims, documents = self.claims, self.documents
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
