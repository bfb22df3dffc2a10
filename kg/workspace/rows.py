"""Annotations as the rows of a shard's tables."""

import hashlib
import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

import polars as pl

from kg.records import (
    Annotation,
    Concept,
    Document,
    Entity,
    GivenEntity,
    Heading,
    Relation,
    Section,
)
from kg.schema import SYMMETRIC
from kg.workspace.tables import STORED

Row = dict[str, Any]

_NAMES = ("publication_types", "conditions", "interventions", "exclusions")


def fingerprint(record: Document | Concept) -> str:
    """A digest of a record's content. Defaults are left out, so a new field changes no digest."""
    stated = {f.name: v for f in fields(record) if (v := getattr(record, f.name)) != f.default}
    return hashlib.blake2b(json.dumps(stated, sort_keys=True).encode(), digest_size=12).hexdigest()


def tabulate(annotations: Sequence[Annotation]) -> dict[str, pl.DataFrame]:
    rows = {
        "documents": [_document(annotation) for annotation in annotations],
        "concepts": list(_concepts(annotations)),
        "mentions": [row for annotation in annotations for row in _mentions(annotation)],
        "claims": [row for annotation in annotations for row in _claims(annotation)],
        "events": [row for annotation in annotations for row in _events(annotation)],
    }
    return {table: pl.DataFrame(rows[table], schema) for table, schema in STORED.items()}


def stored_document(row: Row) -> Document:
    """The document that a row of the documents table holds."""
    values = {field.name: row[field.name] for field in fields(Document)}
    for name, kind in (("sections", Section), ("headings", Heading), ("entities", GivenEntity)):
        if row[name] is not None:
            values[name] = tuple(kind(**item) for item in row[name])
    values.update((name, tuple(row[name])) for name in _NAMES)
    return Document(**values)


def concept_row(concept: Concept, documents: list[str]) -> Row:
    return _described(concept) | {"documents": documents, "uses": len(documents)}


@lru_cache(maxsize=1 << 13)
def _described(concept: Concept) -> Row:
    return _columns(concept) | {"variant": fingerprint(concept)}


def _columns(record: Document | Concept | Relation) -> Row:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _document(annotation: Annotation) -> Row:
    document = annotation.document
    given = document.entities
    return _columns(document) | {
        **{name: list(getattr(document, name)) for name in _NAMES},
        "sentences": [{"start": start, "end": end} for start, end in annotation.sentences],
        "sections": [section._asdict() for section in document.sections],
        "headings": [heading._asdict() for heading in document.headings],
        "entities": None if given is None else [entity._asdict() for entity in given],
        "fingerprint": fingerprint(document),
    }


def _concepts(annotations: Sequence[Annotation]) -> Iterator[Row]:
    users: dict[Concept, list[str]] = defaultdict(list)
    for annotation in annotations:
        mentioned = [entity.concept for entity in _nodes(annotation)]
        mentioned += [listed.concept for listed in annotation.listed]
        for concept in dict.fromkeys([*mentioned, *annotation.headings]):
            users[concept].append(annotation.document.id)
    return (concept_row(concept, documents) for concept, documents in users.items())


def _nodes(annotation: Annotation) -> list[Entity]:
    return [entity for entity in annotation.entities if not entity.generic]


def _mentions(annotation: Annotation) -> Iterator[Row]:
    document = annotation.document.id
    for entity in _nodes(annotation):
        yield {
            "document": document,
            "concept": entity.concept.id,
            "role": "text",
            "sentence": _sentence_index(annotation, entity.start),
            "start": entity.start,
            "end": entity.end,
            "negated": entity.negated,
            "entity": entity.id,
            "text": annotation.document.text[entity.start : entity.end],
        }
    for concept in dict.fromkeys(heading.id for heading in annotation.headings):
        yield {"document": document, "concept": concept, "role": "heading", "negated": False}
    for role, concept in dict.fromkeys((role, c.id) for role, c in annotation.listed):
        excluded = role == "exclusion"
        yield {"document": document, "concept": concept, "role": role, "negated": excluded}


def _claims(annotation: Annotation) -> Iterator[Row]:
    """One row for each thing that a sentence states, from its most confident statement."""
    document = annotation.document
    entities = {entity.id: entity for entity in annotation.entities}
    claims: dict[tuple[Any, ...], Row] = {}
    for relation in sorted(annotation.relations, key=attrgetter("confidence"), reverse=True):
        # An end that a pronoun stands for lies in an earlier sentence, which the evidence includes.
        first, place = sorted(entities[end].start for end in (relation.subject, relation.object))
        named = [(entities[end].concept.id, end) for end in (relation.subject, relation.object)]
        ends, mentions = zip(
            *sorted(named) if relation.predicate in SYMMETRIC else named, strict=True
        )
        stance = (relation.predicate, relation.sign, relation.negated, relation.hedged)
        claim = claims.setdefault(
            (*(_sentence_index(annotation, at) for at in (first, place)), *ends, *stance),
            _columns(relation)
            | {
                "document": document.id,
                "subject": ends[0],
                "object": ends[1],
                "subject_entity": mentions[0],
                "object_entity": mentions[1],
                "sentence": _sentences(annotation, first, place),
                "event": None,
            },
        )
        if relation.event and not claim["event"]:
            claim["event"] = _graph_id(document, relation.event)
    for number, key in enumerate(sorted(claims), 1):
        yield claims[key] | {"id": _graph_id(document, f"C{number}")}


def _events(annotation: Annotation) -> Iterator[Row]:
    document = annotation.document
    concepts = {entity.id: entity.concept.id for entity in annotation.entities}
    for event in annotation.events:
        start, end = event.trigger
        yield {
            "id": _graph_id(document, event.id),
            "document": document.id,
            "type": event.type,
            "trigger": document.text[start:end],
            "start": start,
            "end": end,
            "negated": event.negated,
            "hedged": event.hedged,
            "confidence": event.confidence,
            "sentence": _sentences(annotation, start, start),
            "arguments": [
                {
                    "role": role,
                    "concept": concepts.get(ref),
                    "event": None if ref in concepts else _graph_id(document, ref),
                    "entity": ref if ref in concepts else None,
                }
                for role, ref in event.arguments
            ],
        }


def _graph_id(document: Document, local_id: str) -> str:
    return f"{document.id}#{local_id}"


def _sentence_index(annotation: Annotation, offset: int) -> int:
    return max(bisect_right(annotation.sentences, offset, key=lambda span: span[0]) - 1, 0)


def _sentences(annotation: Annotation, first: int, last: int) -> str:
    start = annotation.sentences[_sentence_index(annotation, first)].start
    end = annotation.sentences[_sentence_index(annotation, last)].end
    return annotation.document.text[start:end]
