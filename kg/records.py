"""The records that pass between stages. Offsets count code points in `Document.text`."""

from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int


class Section(NamedTuple):
    """A labelled part of a structured abstract."""

    label: str
    start: int
    end: int


class Heading(NamedTuple):
    """A MeSH descriptor that indexes a record, without its qualifiers."""

    name: str
    concept: str | None = None


class GivenEntity(NamedTuple):
    """A mention supplied with a record. `type` is an entity type or a UMLS semantic type."""

    start: int
    end: int
    type: str
    concept: str | None = None


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    title: str = ""
    year: int | None = None
    layer: str = "articles"
    doi: str | None = None
    journal: str | None = None
    publication_types: tuple[str, ...] = ()
    retracted: bool = False
    phase: str | None = None
    status: str | None = None
    sections: tuple[Section, ...] = ()
    headings: tuple[Heading, ...] = ()
    # What a trial lists apart from its text: names, and its exclusion criteria one by one.
    conditions: tuple[str, ...] = ()
    interventions: tuple[str, ...] = ()
    exclusions: tuple[str, ...] = ()
    # When not None, these replace the recognised entities.
    entities: tuple[GivenEntity, ...] | None = None


@dataclass(frozen=True, slots=True)
class Concept:
    """One node of the graph. `semantic_types` are UMLS abbreviations, such as `dsyn`."""

    id: str
    name: str
    type: str
    synonyms: tuple[str, ...] = ()
    semantic_types: tuple[str, ...] = ()
    xrefs: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entity:
    """A mention of a concept. A `negated` one is denied by the text, and is no evidence.

    A `generic` one, such as a bare "cells", is no node: it would join every paper to every other.
    """

    id: str
    start: int
    end: int
    concept: Concept
    nested: bool = False
    negated: bool = False
    generic: bool = False


class Listed(NamedTuple):
    """A concept that a trial lists as a `condition` or `intervention`, or in an `exclusion`."""

    role: str
    concept: Concept


@dataclass(frozen=True, slots=True)
class Relation:
    """What one sentence states about two entities, which it names by their ids."""

    subject: str
    predicate: str
    object: str
    sign: int
    negated: bool
    hedged: bool
    confidence: float
    # The word that states the relation, and the pattern or head that read it.
    cue: str | None
    source: str
    event: str | None = None
    species: str | None = None
    # "amount" or "activity", where the text says which of the object's changes.
    aspect: str | None = None
    # "background", "methods", "results" or "conclusions", where the record has sections.
    section: str | None = None


class Argument(NamedTuple):
    """A role of an event, filled by an entity (`T1`) or by another event (`E1`)."""

    role: str
    ref: str


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    type: str
    trigger: Span
    arguments: tuple[Argument, ...]
    negated: bool
    hedged: bool
    confidence: float


@dataclass(frozen=True, slots=True)
class Annotation:
    """Everything extracted from a document."""

    document: Document
    sentences: tuple[Span, ...] = ()
    entities: tuple[Entity, ...] = ()
    headings: tuple[Concept, ...] = ()
    relations: tuple[Relation, ...] = ()
    events: tuple[Event, ...] = ()
    listed: tuple[Listed, ...] = ()
