"""JSON Lines: one record a line, with `id`, `year`, and `title` and `abstract`, or `text`."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from kg.records import Document, GivenEntity
from kg.schema import ENTITY_TYPES
from kg.vocabulary import semantic_types
from loaders.records import (
    Skipped,
    checked,
    heading,
    inline_sections,
    is_retracted,
    text_id,
    year_in,
)


def _year(value: object) -> int | None:
    if not str(value).strip():
        return None
    if year := year_in(str(value)):
        return year
    raise ValueError(f"{value!r:.40} holds no year")


class _Entity(BaseModel):
    start: int
    end: int
    type: str
    concept: str | None = None


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str = ""
    year: Annotated[int | None, BeforeValidator(_year)] = None
    title: str = ""
    abstract: str = ""
    text: str = ""
    layer: str = ""
    doi: str | None = None
    journal: str | None = None
    publication_types: tuple[str, ...] = ()
    retracted: bool = False
    phase: str | None = None
    status: str | None = None
    mesh: tuple[str, ...] = ()
    entities: tuple[_Entity, ...] | None = None


def read(lines: Iterable[str], name: str, given_entities: bool) -> Iterator[Document | Skipped]:
    for number, line in enumerate(lines, 1):
        line = line.lstrip("\ufeff")  # Joined files keep their byte-order marks.
        if not line.strip():
            continue
        source = f"{name}, line {number}"
        try:
            # pandas writes a missing value as NaN.
            fields = json.loads(line, strict=False, parse_constant=lambda _: None)
        except (ValueError, RecursionError) as error:
            yield Skipped(source, f"is not valid JSON ({getattr(error, 'msg', error)})")
        else:
            yield parse(fields, source, given_entities)


def parse(fields: object, source: str, given_entities: bool) -> Document | Skipped:
    """The document that one record describes. Keys that `_Record` lacks are never read."""
    if not isinstance(fields, Mapping):
        return Skipped(source, "is not a JSON object")
    stated = {str(key).strip().lower(): v for key, v in fields.items() if v is not None}
    if "id" in stated:
        source = f"{source} ({stated['id']!s:.80})"
    if not given_entities:
        stated.pop("entities", None)
    if not stated.keys() & {"title", "abstract", "text", "mesh"}:
        return Skipped(source, "has no title, abstract or text")
    try:
        document = _document(_Record.model_validate(stated))
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"]))
        message = problem["msg"].removeprefix("Value error, ").replace("tuple", "list")
        return Skipped(source, f"has a bad `{field}`: {message}")
    for start, end, kind, _ in document.entities or ():
        if kind not in ENTITY_TYPES and not semantic_types.abbreviation(kind):
            return Skipped(
                source, f"has an entity of type {kind!r}, which is no entity or UMLS type"
            )
        if not 0 <= start < end <= len(document.text):
            return Skipped(source, f"has an entity at {start}-{end}, which is no span of its text")
    return checked(document, source)


def _document(record: _Record) -> Document:
    text = record.text or _joined(record)
    given = record.entities
    return Document(
        id=record.id.strip() or text_id(text),
        text=text,
        title=record.title,
        year=record.year,
        layer=record.layer or "articles",
        doi=record.doi,
        journal=record.journal,
        publication_types=record.publication_types,
        retracted=record.retracted or is_retracted(record.publication_types),
        phase=record.phase,
        status=record.status,
        sections=inline_sections(text, record.text or record.abstract),
        headings=tuple(map(heading, record.mesh)),
        entities=None if given is None else tuple(GivenEntity(**dict(e)) for e in given),
    )


def _joined(record: _Record) -> str:
    # A script that writes both keys counts the space in its offsets, even beside an empty one.
    if record.model_fields_set >= {"title", "abstract"}:
        return f"{record.title} {record.abstract}"
    return record.title or record.abstract
