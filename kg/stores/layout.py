"""The labels, relationship types and properties of the graph, the same in both stores."""

from typing import NamedTuple

from kg.schema import ENTITY_TYPES, PREDICATES

# Python's own types, which polars understands and a query's process can import quickly.
Properties = dict[str, type]


class Link(NamedTuple):
    """A relationship type between two labels."""

    start: str
    type: str
    end: str


NODES: dict[str, Properties] = {
    "Concept": {
        "id": str,
        "name": str,
        "type": str,
        "synonyms": list[str],
        "semantic_types": list[str],
        "xrefs": list[str],
        "documents": int,
        "first_year": int,
    },
    "Document": {
        "id": str,
        "title": str,
        "year": int,
        "layer": str,
        "doi": str,
        "journal": str,
        "publication_types": list[str],
        "retracted": bool,
        "phase": str,
        "status": str,
    },
    "Claim": {
        "id": str,
        "predicate": str,
        "sign": int,
        "negated": bool,
        "hedged": bool,
        "confidence": float,
        "sentence": str,
        "section": str,
        "cue": str,
        "source": str,
        "species": str,
        "aspect": str,
    },
    "Event": {
        "id": str,
        "type": str,
        "trigger": str,
        "negated": bool,
        "hedged": bool,
        "sentence": str,
    },
}

_EDGE: Properties = {
    "sign": int,
    "support": int,
    "hedged": int,
    "denied": int,
    "confidence": float,
    "documents": list[str],
    "first_year": int,
    "last_year": int,
    "layers": list[str],
}

RELATIONSHIPS: dict[Link, Properties] = {
    Link("Document", "MENTIONS", "Concept"): {"count": int, "role": str},
    Link("Concept", "BROADER", "Concept"): {},
    Link("Claim", "SUBJECT", "Concept"): {},
    Link("Claim", "OBJECT", "Concept"): {},
    Link("Claim", "FROM_EVENT", "Event"): {},
    Link("Claim", "STATED_IN", "Document"): {},
    Link("Event", "STATED_IN", "Document"): {},
    Link("Event", "ARGUMENT", "Concept"): {"role": str},
    Link("Event", "ARGUMENT", "Event"): {"role": str},
    **{Link("Concept", predicate, "Concept"): _EDGE for predicate in PREDICATES},
}

# A concept's second label, by its type: `body_part` is `BodyPart`. An imported concept that fits
# no entity type is `other`.
TYPE_LABELS = {name: name.title().replace("_", "") for name in (*ENTITY_TYPES, "other")}
