"""Extraction without a graph."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from kg.errors import LitbridgeError

if TYPE_CHECKING:
    from kg.records import Annotation, Document
    from loaders.records import Record, Skipped

Json = dict[str, Any]
Source = str | Mapping[str, Any]


@overload
def annotate(  # type: ignore[overload-overlap]
    source: Source, *, given_entities: bool = False, workers: int | None = None
) -> Json: ...


@overload
def annotate(
    source: Iterable[Source], *, given_entities: bool = False, workers: int | None = None
) -> list[Json]: ...


def annotate(
    source: Source | Iterable[Source], *, given_entities: bool = False, workers: int | None = None
) -> Json | list[Json]:
    """The sentences, entities, relations and events of a text or record, or a list for several.

    A record has the keys of a line of JSON Lines. With `given_entities`, its own `entities`
    replace the recognised ones. A bad record raises `LitbridgeError`.
    """
    from loaders.jsonl import parse

    if isinstance(source, str | Mapping):
        return annotate([source], given_entities=given_entities, workers=workers)[0]
    records = (
        parse({"text": item} if isinstance(item, str) else item, f"Record {n}", given_entities)
        for n, item in enumerate(source, 1)
    )
    return list(_annotate(records, workers, _refuse))


def annotate_files(
    paths: Iterable[Path],
    on_skipped: Callable[[Skipped], None],
    *,
    given_entities: bool = False,
    workers: int | None = None,
) -> Generator[Json, None, None]:
    """A stream of annotations, in input order. The path `-` is standard input."""
    from loaders import files

    return _annotate(files.read(paths, given_entities=given_entities), workers, on_skipped)


def _refuse(skipped: Skipped) -> None:
    raise LitbridgeError(f"{skipped.source} {skipped.reason}.")


def _annotate(
    records: Iterable[Record], workers: int | None, on_skipped: Callable[[Skipped], None]
) -> Generator[Json, None, None]:
    from kg.records import Document
    from loaders.records import Skipped
    from loaders.workers import annotate_all

    def documents() -> Iterator[Document]:
        for record in records:
            if isinstance(record, Document):
                yield record
            elif isinstance(record, Skipped):
                on_skipped(record)

    with closing(annotate_all(documents(), workers)) as results:
        for result in results:
            if isinstance(result, Skipped):
                on_skipped(result)
            else:
                yield as_json(result)


def as_json(annotation: Annotation) -> Json:
    document = annotation.document
    return {
        "id": document.id,
        "year": document.year,
        "title": document.title,
        "text": document.text,
        "sentences": [list(span) for span in annotation.sentences],
        "entities": [
            {
                "id": entity.id,
                "start": entity.start,
                "end": entity.end,
                "text": document.text[entity.start : entity.end],
                "type": entity.concept.type,
                "concept": entity.concept.id,
                "name": entity.concept.name,
                "xrefs": list(entity.concept.xrefs),
                "semantic_types": list(entity.concept.semantic_types),
                "nested": entity.nested,
                "negated": entity.negated,
            }
            for entity in annotation.entities
        ],
        "headings": [{"id": c.id, "name": c.name, "type": c.type} for c in annotation.headings],
        "relations": [
            {field: getattr(relation, field) for field in relation.__slots__}
            for relation in annotation.relations
        ],
        "events": [
            {
                "id": event.id,
                "type": event.type,
                "trigger": list(event.trigger),
                "arguments": [argument._asdict() for argument in event.arguments],
                "negated": event.negated,
                "hedged": event.hedged,
                "confidence": event.confidence,
            }
            for event in annotation.events
        ],
    }
