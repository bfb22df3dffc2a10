"""Extraction without a graph."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from kg.errors import LitbridgeError
from litbridge.graph.folder import PathLike, expanded

if TYPE_CHECKING:
    from kg.records import Annotation, Document
    from loaders.records import Record, Skipped
    from loaders.workers import Loader

Json = dict[str, Any]
Source = str | Mapping[str, Any]


@overload
def annotate(  # type: ignore[overload-overlap]
    source: Source,
    *,
    given_entities: bool = False,
    entities: str = "both",
    graph: PathLike | None = None,
    workers: int | None = None,
) -> Json: ...


@overload
def annotate(
    source: Iterable[Source],
    *,
    given_entities: bool = False,
    entities: str = "both",
    graph: PathLike | None = None,
    workers: int | None = None,
) -> list[Json]: ...


def annotate(
    source: Source | Iterable[Source],
    *,
    given_entities: bool = False,
    entities: str = "both",
    graph: PathLike | None = None,
    workers: int | None = None,
) -> Json | list[Json]:
    """The sentences, entities, relations and events of a text or record, or a list for several.

    A record has the keys of a line of JSON Lines. Names are found by `dictionary`, `model` or
    `both`, also in the vocabularies added to `graph`. With `given_entities`, a record's own
    `entities` replace them. A bad record raises `LitbridgeError`.
    """
    from loaders.readers.jsonl import parse
    from loaders.readers.options import Options

    options = Options(given_entities)
    items = [source] if isinstance(source, str | Mapping) else source
    records = (
        parse({"text": item} if isinstance(item, str) else item, f"Record {n}", options)
        for n, item in enumerate(items, 1)
    )
    results = list(_annotate(records, _extraction(graph, entities), workers, _refuse))
    return results if items is source else results[0]


def annotate_files(
    paths: Iterable[Path],
    on_skipped: Callable[[Skipped], None],
    *,
    given_entities: bool = False,
    entities: str = "both",
    graph: PathLike | None = None,
    columns: Mapping[str, str] | None = None,
    workers: int | None = None,
) -> Generator[Json, None, None]:
    """A stream of annotations, in input order. The path `-` is standard input."""
    from loaders import files

    records = files.read(paths, given_entities=given_entities, columns=columns)
    return _annotate(records, _extraction(graph, entities), workers, on_skipped)


def _extraction(graph: PathLike | None, entities: str) -> Loader:
    from loaders.workers import Extraction

    if graph is None:
        return Extraction.of(None, entities)
    from kg.workspace import Workspace

    Workspace(folder := expanded(graph)).snapshot()  # A mistyped path is an error.
    return Extraction.of(folder, entities)


def _refuse(skipped: Skipped) -> None:
    raise LitbridgeError(f"{skipped.source} {skipped.reason}.")


def _annotate(
    records: Iterable[Record],
    load: Loader,
    workers: int | None,
    on_skipped: Callable[[Skipped], None],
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

    with closing(annotate_all(documents(), workers, load)) as results:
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
                "generic": entity.generic,
            }
            for entity in annotation.entities
        ],
        "headings": [{"id": c.id, "name": c.name, "type": c.type} for c in annotation.headings],
        "listed": [
            {"role": role, "id": c.id, "name": c.name, "type": c.type}
            for role, c in annotation.listed
        ],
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
