"""Stored documents, for reading."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import polars as pl

from kg.ask import scope
from kg.errors import LitbridgeError
from kg.workspace import Snapshot

Json = dict[str, Any]

_FACTS = "id year title text layer doi journal publication_types retracted phase status".split()
_STANCE = ("negated", "hedged", "confidence")


def document(snapshot: Snapshot, id: str) -> Json:
    """A document in the form that `annotate` gives, as the graph holds it.

    `listed` has the concepts with no place in the text. An imported claim names them by their ids.
    """
    found = snapshot.documents.filter(id=id).select(*_FACTS, "sentences").collect().to_dicts()
    if not found:
        raise LitbridgeError(f"This graph has no document {id!r}. Search for it by its words.")
    mentions, claims, events = pl.collect_all(
        [
            snapshot.mentions.filter(document=id).sort("start", -pl.col("end"), "concept", "role"),
            snapshot.claims.filter(document=id).sort(pl.col("id").str.len_chars(), "id"),
            snapshot.events.filter(document=id).sort("start", "id"),
        ]
    )
    concepts = scope.concepts(snapshot, mentions["concept"].to_list())
    placed = pl.col("start").is_not_null()
    return found[0] | {
        "sentences": [list(span.values()) for span in found[0]["sentences"]],
        "entities": [
            {**concepts[row["concept"]], "id": row["entity"]}
            | {key: row[key] for key in ("start", "end", "text", "concept", "negated")}
            for row in mentions.filter(placed).to_dicts()
        ],
        "listed": [
            {"role": role, **concepts[concept]}
            for role, concept in mentions.filter(~placed).select("role", "concept").rows()
        ],
        "relations": [
            {end: row[f"{end}_entity"] or row[end] for end in ("subject", "object")}
            | {key: row[key] for key in ("predicate", "sign", *_STANCE, "cue", "sentence")}
            for row in claims.to_dicts()
        ],
        "events": [_event(row) for row in events.to_dicts()],
    }


def citations(snapshot: Snapshot, ids: Collection[str]) -> list[Json]:
    """What a reference to each of these documents needs, oldest first."""
    cited = scope.of_documents(snapshot.documents, ids, "id").sort("year", "id")
    return cited.select("id", "title", "journal", "year", "doi").collect().to_dicts()


def spellings(
    snapshot: Snapshot, concepts: Collection[str], documents: Collection[str]
) -> dict[str, dict[str, str]]:
    """For each document, the names by which it calls these concepts, and the concept of each."""
    theirs = scope.of_documents(snapshot.mentions, documents)
    named = theirs.filter(pl.col("concept").is_in(list(concepts)))
    rows = named.select("document", "text", "concept").drop_nulls()
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for document, text, concept in sorted(rows.collect().rows()):
        found[document][text] = concept
    return dict(found)


def _event(row: Json) -> Json:
    def local(id: str) -> str:
        return id.rpartition("#")[2]

    return {
        "id": local(row["id"]),
        "type": row["type"],
        "trigger": [row["start"], row["end"]],
        "arguments": [
            {"role": each["role"], "ref": each["entity"] or local(each["event"])}
            for each in row["arguments"]
        ],
        **{key: row[key] for key in _STANCE},
    }
