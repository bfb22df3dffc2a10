"""The columns of a workspace's tables."""

from collections.abc import Mapping

import polars as pl

# A shard's content: the rows of each table in `STORED`.
Tables = Mapping[str, pl.DataFrame]

_STRINGS = pl.List(pl.String)
_SPAN = {"start": pl.Int32, "end": pl.Int32}

# A row holds its whole `Document`, so that it can be extracted again without its source file.
DOCUMENTS = pl.Schema(
    {
        "id": pl.String(),
        "title": pl.String(),
        "text": pl.String(),
        "year": pl.Int32(),
        "layer": pl.String(),
        "doi": pl.String(),
        "journal": pl.String(),
        "publication_types": _STRINGS,
        "retracted": pl.Boolean(),
        "phase": pl.String(),
        "status": pl.String(),
        "sentences": pl.List(pl.Struct(_SPAN)),
        "sections": pl.List(pl.Struct({"label": pl.String, **_SPAN})),
        "headings": pl.List(pl.Struct({"name": pl.String, "concept": pl.String})),
        "conditions": _STRINGS,
        "interventions": _STRINGS,
        "exclusions": _STRINGS,
        "entities": pl.List(pl.Struct({**_SPAN, "type": pl.String, "concept": pl.String})),
        "fingerprint": pl.String(),
    }
)

# One row for each concept that a live document mentions.
CONCEPTS = pl.Schema(
    {
        "id": pl.String(),
        "name": pl.String(),
        "type": pl.String(),
        "synonyms": _STRINGS,
        "semantic_types": _STRINGS,
        "xrefs": _STRINGS,
        "parents": _STRINGS,
    }
)

# `role` is text, heading, condition, intervention or exclusion. Only a mention extracted from the
# text has a place, its `text` as written, and an `entity` id such as T1. `sentence` indexes the
# document's `sentences`. A negated mention, as every exclusion is, is no evidence.
MENTIONS = pl.Schema(
    {
        "document": pl.String(),
        "concept": pl.String(),
        "role": pl.String(),
        "sentence": pl.Int32(),
        "start": pl.Int32(),
        "end": pl.Int32(),
        "negated": pl.Boolean(),
        "entity": pl.String(),
        "text": pl.String(),
    }
)

# `subject`, `object` and `species` are concept ids; `event` is the event that yielded the claim.
# `subject_entity` and `object_entity` name its mentions; an imported claim has none.
CLAIMS = pl.Schema(
    {
        "id": pl.String(),
        "document": pl.String(),
        "subject": pl.String(),
        "predicate": pl.String(),
        "object": pl.String(),
        "sign": pl.Int8(),
        "negated": pl.Boolean(),
        "hedged": pl.Boolean(),
        "confidence": pl.Float64(),
        "sentence": pl.String(),
        "section": pl.String(),
        "cue": pl.String(),
        "source": pl.String(),
        "species": pl.String(),
        "aspect": pl.String(),
        "event": pl.String(),
        "subject_entity": pl.String(),
        "object_entity": pl.String(),
    }
)

# Each argument has either a concept id, with the `entity` that mentions it, or another event's id.
# `trigger` is the text from `start` to `end`.
EVENTS = pl.Schema(
    {
        "id": pl.String(),
        "document": pl.String(),
        "type": pl.String(),
        "trigger": pl.String(),
        "start": pl.Int32(),
        "end": pl.Int32(),
        "negated": pl.Boolean(),
        "hedged": pl.Boolean(),
        "confidence": pl.Float64(),
        "sentence": pl.String(),
        "arguments": pl.List(
            pl.Struct(dict.fromkeys(("role", "concept", "event", "entity"), pl.String))
        ),
    }
)

# What a shard's files hold. Documents can describe one concept differently (an unlinked name's
# spelling, another vocabulary), so a shard keeps each `variant` with the documents that use it.
STORED = {
    "documents": DOCUMENTS,
    "concepts": pl.Schema(
        {**CONCEPTS, "variant": pl.String(), "documents": _STRINGS, "uses": pl.UInt32()}
    ),
    "mentions": MENTIONS,
    "claims": CLAIMS,
    "events": EVENTS,
}
