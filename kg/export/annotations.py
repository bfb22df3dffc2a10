"""A selection's documents with what was found in them, in the shape that `annotate` prints."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from kg.ask import scope
from kg.export.selection import Selection

Json = dict[str, Any]

_DOCUMENTS_AT_ONCE = 20_000


def annotations(selection: Selection) -> Iterator[Json]:
    """By id. The claims that have no place in the text are under `imported`."""
    snapshot = selection.snapshot
    chosen = selection.documents.lazy() if selection.centre else scope.witnesses(snapshot, None)
    concepts = {row["id"]: row for row in snapshot.catalogue.iter_rows(named=True)}
    for ids in chosen.select("id").sort("id").collect().iter_slices(_DOCUMENTS_AT_ONCE):
        among = ids.lazy()
        placed = snapshot.mentions.filter(pl.col("entity").is_not_null())
        mentions = _by_document(scope.within(placed, among).sort("start", "end", "entity"))
        events = _by_document(scope.within(snapshot.events, among).sort("start", "id"))
        theirs = pl.col("document").is_in(ids["id"].implode())
        claims = _by_document(selection.claims.lazy().filter(theirs))
        documents = snapshot.documents.select("id", "year", "layer", "title", "text")
        for document in documents.join(among, on="id").sort("id").collect().iter_rows(named=True):
            id = document["id"]
            yield document | {
                "entities": [_entity(mention, concepts) for mention in mentions[id]],
                "events": list(map(_event, events[id])),
                "relations": [_relation(claim) for claim in claims[id] if claim["subject_entity"]],
                "imported": [
                    claim | {end: concepts[claim[end]] for end in ("subject", "object")}
                    for claim in claims[id]
                    if not claim["subject_entity"]
                ],
            }


def _by_document(rows: pl.LazyFrame) -> dict[str, list[Json]]:
    grouped = defaultdict(list)
    for row in rows.collect().iter_rows(named=True):
        grouped[row["document"]].append(row)
    return grouped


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
