"""A selection's documents with what was found in them, in the shape that `annotate` prints."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import polars as pl

from kg.export.selection import CLAIM_ORDER, Selection
from kg.workspace.shards import among

Json = dict[str, Any]

# An abstract's rows take about 8 kB.
_DOCUMENTS_AT_ONCE = 20_000


def annotations(selection: Selection) -> Iterator[Json]:
    """By id. The claims that have no place in the text are under `imported`."""
    concepts = {row["id"]: row for row in selection.snapshot.catalogue.iter_rows(named=True)}
    ids = selection.documents.select("id").sort("id").collect()
    for some in ids.iter_slices(_DOCUMENTS_AT_ONCE):
        yield from _annotations(selection, some["id"].to_list(), concepts)


def _annotations(selection: Selection, ids: list[str], concepts: dict[str, Json]) -> Iterator[Json]:
    snapshot = selection.snapshot
    documents = snapshot.documents.select("id", "year", "layer", "title", "text")
    listed = documents.filter(among("id", ids)).sort("id").collect()
    placed = snapshot.mentions.filter(pl.col("entity").is_not_null()).drop("role", "sentence")
    for document, mentions, events, claims in zip(
        listed.iter_rows(named=True),
        _by_document(placed, listed, "start", "end", "entity"),
        _by_document(snapshot.events.drop("sentence"), listed, "start", "id"),
        _by_document(selection.claims, listed, *CLAIM_ORDER),
        strict=True,
    ):
        yield document | {
            "entities": [_entity(mention, concepts) for mention in mentions],
            "events": list(map(_event, events)),
            "relations": [_relation(claim) for claim in claims if claim["subject_entity"]],
            "imported": [
                claim | {end: concepts[claim[end]] for end in ("subject", "object")}
                for claim in claims
                if not claim["subject_entity"]
            ],
        }


def _by_document(
    rows: pl.LazyFrame, documents: pl.DataFrame, *order: str | pl.Expr
) -> Iterator[list[Json]]:
    """Each document's rows in turn. They are read once, and become objects only when due."""
    places = documents.lazy().select(document="id").with_row_index("place")
    rows = rows.filter(among("document", documents["id"].to_list()))
    theirs = rows.join(places, on="document").drop("document").sort("place", *order).collect()
    counts = dict(theirs["place"].value_counts().iter_rows())
    remaining = theirs.drop("place").iter_rows(named=True)
    return (list(islice(remaining, counts.get(place, 0))) for place in range(len(documents)))


def _entity(mention: Json, concepts: dict[str, Json]) -> Json:
    return concepts[mention["concept"]] | mention | {"id": mention["entity"]}


def _relation(claim: Json) -> Json:
    return claim | {"subject": claim["subject_entity"], "object": claim["object_entity"]}


def _event(event: Json) -> Json:
    def local(id: str) -> str:
        return id.rpartition("#")[2]

    arguments = [
        {"role": argument["role"], "ref": argument["entity"] or local(argument["event"])}
        for argument in event["arguments"]
    ]
    trigger = event["start"], event["end"]
    return event | {"id": local(event["id"]), "trigger": trigger, "arguments": arguments}
