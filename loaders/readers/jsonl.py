"""JSON Lines: one record a line, with `id`, `year`, and `title` and `abstract`, or `text`."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from kg.records import Document, GivenEntity
from kg.schema import ENTITY_TYPES
from loaders.opening import NoReader
from loaders.papers import doi_in, pubmed_id
from loaders.readers import posts, trials
from loaders.readers.options import Options, column_key
from loaders.records import (
    Skipped,
    checked,
    heading,
    inline_sections,
    is_retracted,
    text_id,
    year_in,
)

# Where a record with no `year` may have its date.
_DATES = ("date", "createdutc", "createdat", "created", "timestamp", "startdate")


def _year(value: object) -> int | None:
    if not str(value).strip():
        return None
    if year := year_in(str(value)):
        return year
    raise ValueError(f"{value!r:.40} holds no year")


def _names(value: object) -> object:
    """A list of names, or of objects with a `name`, or names between bars."""
    if isinstance(value, list):
        return [item.get("name") or "" if isinstance(item, Mapping) else item for item in value]
    return value.split("|") if isinstance(value, str) else value


class _Entity(BaseModel):
    start: int
    end: int
    type: str
    concept: str | None = None


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, alias_generator=column_key)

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
    conditions: Annotated[tuple[str, ...], BeforeValidator(_names)] = ()
    interventions: Annotated[tuple[str, ...], BeforeValidator(_names)] = ()
    eligibility: str = ""
    pmid: str = ""
    entities: tuple[_Entity, ...] | None = None


def read(lines: Iterable[str], name: str, options: Options) -> Iterator[Document | Skipped]:
    return _documents(_decoded(lines, name), name, options)


def read_values(values: Iterable[Any], name: str, options: Options) -> Iterator[Document | Skipped]:
    """The same records in plain JSON: one object, or a list of them."""
    records = (record for value in values for record in _unpacked(value, lists=True))
    return _documents(((f"{name}, record {n}", r) for n, r in enumerate(records, 1)), name, options)


def _decoded(lines: Iterable[str], name: str) -> Iterator[tuple[str, object]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        source = f"{name}, line {number}"
        try:
            # pandas writes a missing value as NaN.
            fields = json.loads(line, strict=False, parse_constant=lambda _: None)
        except (ValueError, RecursionError) as error:
            yield source, Skipped(source, f"is not valid JSON ({getattr(error, 'msg', error)})")
        else:
            yield from ((source, record) for record in _unpacked(fields))


def _documents(
    records: Iterable[tuple[str, object]], name: str, options: Options
) -> Iterator[Document | Skipped]:
    unseen = set(options.columns.values())
    for source, fields in records:
        if unseen and isinstance(fields, Mapping):
            unseen = {key for key in unseen if column_key(key) not in map(column_key, fields)}
        yield fields if isinstance(fields, Skipped) else parse(fields, source, options)
    if unseen:
        raise NoReader(name, f"JSON with no key {min(unseen)!r}", "Check the spelling in --column.")


def _unpacked(value: object, lists: bool = False) -> Iterator[object]:
    inner = posts.unwrapped(value)
    if isinstance(inner, list) and (lists or inner is not value):
        yield from (record for item in inner for record in _unpacked(item))
    else:
        yield inner


def parse(fields: object, source: str, options: Options) -> Document | Skipped:
    """The document that one record describes. Keys that `_Record` lacks are never stored."""
    if not isinstance(fields, Mapping):
        return Skipped(source, "is not a JSON object")
    stated = {column_key(str(key)): v for key, v in fields.items() if v is not None}
    named = {field: stated.pop(column_key(key), None) for field, key in options.columns.items()}
    is_post = options.social or stated.get("layer") == posts.LAYER or posts.is_post(stated)
    if is_post:
        stated = posts.as_record(stated)
    elif "id" in stated:
        source = f"{source} ({stated['id']!s:.80})"
    stated |= {field: value for field, value in named.items() if value is not None}
    dates = (str(stated[key]) for key in _DATES if key in stated)
    stated.setdefault("year", next(filter(None, map(year_in, dates)), ""))
    if not options.given_entities:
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
    if document.entities and (fault := _fault_in(document.entities, document.text)):
        return Skipped(source, fault)
    # Given entities point into the text, which must then stay as it is.
    if is_post and document.entities is None:
        document = posts.anonymous(document, posts.authors(stated.items()))
    return checked(document, source)


def _fault_in(entities: Iterable[GivenEntity], text: str) -> str | None:
    from kg.vocabulary import semantic_types  # Its package imports numpy.

    for start, end, kind, _ in entities:
        if kind not in ENTITY_TYPES and not semantic_types.abbreviation(kind):
            return f"has an entity of type {kind!r}, which is no entity or UMLS type"
        if not 0 <= start < end <= len(text):
            return f"has an entity at {start}-{end}, which is no span of its text"
    return None


def _document(record: _Record) -> Document:
    text = record.text or _joined(record)
    given = record.entities
    is_trial = trials.NUMBER.fullmatch(record.id.removeprefix("CLINICALTRIALS:"))
    return Document(
        id=record.id.strip() or pubmed_id(record.pmid) or text_id(text),
        text=text,
        title=record.title,
        year=record.year,
        layer=record.layer or ("trials" if is_trial else "articles"),
        doi=doi_in(record.doi or "") or record.doi,
        journal=record.journal,
        publication_types=record.publication_types,
        retracted=record.retracted or is_retracted(record.publication_types),
        phase=trials.phase_constant(record.phase or "") if is_trial else record.phase,
        status=trials.status_constant(record.status or "") if is_trial else record.status,
        sections=inline_sections(text, record.text or record.abstract),
        headings=tuple(map(heading, record.mesh)),
        conditions=trials.distinct(record.conditions),
        interventions=trials.distinct(record.interventions),
        exclusions=trials.exclusions(record.eligibility),
        entities=None if given is None else tuple(GivenEntity(**dict(e)) for e in given),
    )


def _joined(record: _Record) -> str:
    # A script that writes both keys counts the space in its offsets, even beside an empty one.
    if record.model_fields_set >= {"title", "abstract"}:
        return f"{record.title} {record.abstract}"
    return record.title or record.abstract
