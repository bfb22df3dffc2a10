"""What documents state about a concept: typed edges, each with its sentences."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import polars as pl

from kg import schema
from kg.ask import scope
from kg.ask.results import Edge, Evidence, Layer, LayerLink, Link, Neighbourhood
from kg.ask.terms import resolve
from kg.errors import LitbridgeError
from kg.stores import projection
from kg.stores.layout import TYPE_LABELS
from kg.workspace import Snapshot

_TRIPLE = ["subject", "predicate", "object"]
# Sentences are most of a claim's size, so they are read only for the claims that are quoted.
_COUNTED = [*_TRIPLE, "document", "sign", "negated", "hedged", "confidence"]
_SENTENCES = 10
_SETTINGS = ("ADMINISTERED_TO", "LOCATION_OF", "OCCURS_IN", "PART_OF", "PROCESS_OF", "TREATS")

Shape = TypeVar("Shape", bound=Link)


@dataclass(frozen=True)
class Filters:
    """`type` is that of the other end. `confidence` is the least that an edge may have."""

    predicate: str | None = None
    type: str | None = None
    layer: str | None = None
    since: int | None = None
    before: int | None = None
    confidence: float = 0

    def documents(self, snapshot: Snapshot) -> pl.LazyFrame:
        chosen = scope.listing(snapshot, self.before, self.layer).filter(~pl.col("retracted"))
        return chosen if self.since is None else chosen.filter(pl.col("year") >= self.since)


def neighbours(snapshot: Snapshot, term: str, *, top: int = 20, **filters: Any) -> list[Edge]:
    """The edges from and to a concept, best supported first."""
    where = Filters(**filters)
    claims = _claims(snapshot, resolve(snapshot, term, before=where.before)["id"], where)
    best = _links(snapshot, claims, where)[: scope.limit(top)]
    return _quoted(snapshot, best, claims, where, _SENTENCES)


def neighbourhood(snapshot: Snapshot, term: str, *, top: int = 20, **filters: Any) -> Neighbourhood:
    """A concept's links with the topics that most documents link it with."""
    where = Filters(**filters)
    centre = resolve(snapshot, term, before=where.before)
    other = _other(centre["id"])
    links = _links(snapshot, _claims(snapshot, centre["id"], where), where)
    links = _with_setting(snapshot, links, centre["id"])
    everyone = (
        links.filter(other != centre["id"])
        .group_by(id=other, maintain_order=True)
        .agg(pl.min("setting"), (pl.col("support") * ~pl.col("setting")).sum())
        .sort("setting", -pl.col("support"), maintain_order=True)["id"]
    )
    best = everyone[: scope.limit(top)].to_list()
    concepts = scope.concepts(snapshot, best)
    return Neighbourhood(
        concept=centre,
        neighbours=[concepts[id] for id in best],
        links=_named(snapshot, links.filter(other.is_in([centre["id"], *best])), Link),
        left_out=len(everyone) - len(best),
    )


def layers(snapshot: Snapshot, term: str, *, top: int = 20, **filters: Any) -> list[Layer]:
    """What each layer states about a concept, and whether another layer states it too."""
    where = Filters(**filters)
    centre = resolve(snapshot, term, before=where.before)["id"]
    claims = _claims(snapshot, centre, where)
    names = scope.listing(snapshot).select(pl.col("layer").unique().sort()).collect()["layer"]
    stated = {
        name: _links(snapshot, claims, replace(where, layer=name, confidence=0)) for name in names
    }
    every = pl.concat(links.with_columns(elsewhere=pl.lit(name)) for name, links in stated.items())
    stating = every.group_by(_TRIPLE).agg("elsewhere")

    def of(layer: str) -> Layer:
        links = (
            stated[layer]
            .filter(pl.col("confidence").fill_null(0) >= where.confidence)
            .join(stating, on=_TRIPLE, maintain_order="left")
            .with_columns(pl.col("elsewhere").list.filter(pl.element() != layer))
            .with_columns(shared=pl.col("elsewhere").list.len() > 0)
        )
        ranked = _with_setting(snapshot, links.sort("shared", maintain_order=True), centre)
        best = ranked[: scope.limit(top)]
        alone = links.filter(~pl.col("shared")).height
        return Layer(
            layer=layer, total=links.height, alone=alone, links=_named(snapshot, best, LayerLink)
        )

    return [of(layer) for layer in names if where.layer in (None, layer)]


def edge(
    snapshot: Snapshot, subject: str, predicate: str, object: str, *, top: int = 20, **filters: Any
) -> Edge:
    """One edge, with the best sentence of each of its best documents."""
    where = Filters(**filters)
    start, end = (resolve(snapshot, term, before=where.before) for term in (subject, object))
    predicate = scope.one_of(schema.PREDICATES, predicate, "predicate")
    ends = [start["id"], end["id"]]
    first, second = sorted(ends) if predicate in schema.SYMMETRIC else ends
    claims = snapshot.claims.filter(subject=first, predicate=predicate, object=second)
    claims = claims.select(_COUNTED).collect().lazy()
    found = _quoted(snapshot, _links(snapshot, claims, where), claims, where, scope.limit(top))
    if not found:
        raise LitbridgeError(f"No document states that {start['name']} {predicate} {end['name']}.")
    return found[0]


def _other(centre: str) -> pl.Expr:
    return pl.when(subject=centre).then("object").otherwise("subject")


def _with_setting(snapshot: Snapshot, links: pl.DataFrame, centre: str) -> pl.DataFrame:
    """`setting` marks the links that only say who was studied, and they come last.

    Nearly every disease occurs in "Patients", which would crowd out what sets it apart.
    """
    studied = snapshot.catalogue.filter(pl.col("type").is_in(scope.STUDIED))["id"].implode()
    is_setting = _other(centre).is_in(studied) & pl.col("predicate").is_in(_SETTINGS)
    return links.with_columns(setting=is_setting).sort("setting", maintain_order=True)


def _claims(snapshot: Snapshot, centre: str, where: Filters) -> pl.LazyFrame:
    claims = snapshot.claims.filter((pl.col("subject") == centre) | (pl.col("object") == centre))
    if where.predicate is not None:
        wanted = schema.with_narrower(scope.one_of(schema.PREDICATES, where.predicate, "predicate"))
        claims = claims.filter(pl.col("predicate").is_in(sorted(wanted)))
    if where.type is not None:
        others = snapshot.catalogue.filter(type=scope.one_of(TYPE_LABELS, where.type, "type"))
        claims = claims.join(others.lazy(), left_on=_other(centre), right_on="id", how="semi")
    return claims.select(_COUNTED).collect().lazy()


def _links(snapshot: Snapshot, claims: pl.LazyFrame, where: Filters) -> pl.DataFrame:
    """Best supported first."""
    confidence = pl.col("confidence").fill_null(0)
    return (
        projection.edges(claims, where.documents(snapshot))
        .drop("documents")
        .filter(confidence >= where.confidence)
        .sort(-pl.col("support"), -pl.col("hedged"), -confidence, *_TRIPLE)
        .collect()
    )


def _quoted(
    snapshot: Snapshot, links: pl.DataFrame, claims: pl.LazyFrame, where: Filters, most: int | None
) -> list[Edge]:
    """The links, each with the best sentence of its best documents, for and against."""
    stance = [*_TRIPLE, "negated"]
    by_merit = "hedged", -pl.col("confidence"), "document"
    best = (
        claims.join(links.lazy(), on=_TRIPLE, how="semi")
        .join(where.documents(snapshot).select("year", "layer", document="id"), on="document")
        .sort(*by_merit, nulls_last=True)
        .unique([*stance, "document"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over(stance) < (most or pl.len()))
        .select(*stance, "document", "year", "layer")
        .collect()
    )
    quote = pl.struct(*Evidence.__annotations__)
    sentences = (
        scope.of_documents(snapshot.claims, best["document"])
        .join(best.lazy(), on=[*stance, "document"])
        .sort(*by_merit, "sentence", nulls_last=True)
        .unique([*stance, "document"], keep="first", maintain_order=True)
        .with_columns(claim=True)
        .group_by(_TRIPLE)
        .agg(evidence=quote.filter(~pl.col("negated")), denials=quote.filter("negated"))
        .collect()
    )
    return _named(snapshot, links.join(sentences, on=_TRIPLE, maintain_order="left"), Edge)


def _named(snapshot: Snapshot, links: pl.DataFrame, shape: type[Shape]) -> list[Shape]:
    concepts = scope.concepts(snapshot, {*links["subject"], *links["object"]})
    return [
        cast(Shape, row | {end: concepts[row[end]] for end in ("subject", "object")})
        for row in links.select(*shape.__annotations__).iter_rows(named=True)
    ]
