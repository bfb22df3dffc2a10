"""What a worker does with a batch of documents, wherever it runs."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from kg.errors import LitbridgeError
from kg.records import Annotation, Document
from loaders.records import Skipped

if TYPE_CHECKING:
    from kg.workspace.tables import Tables

T = TypeVar("T")
Batch = list[Document]
Loader = Callable[[], Callable[[Document], Annotation]]
Task = Callable[[Batch, Loader], T]

_BATCH_DOCUMENTS = 64
_BATCH_CHARACTERS = 32_000
# A process has one extractor, which its threads (a web server's, or Dask's) use in turn.
_EXTRACTING = threading.Lock()


class Part(NamedTuple):
    """The rows that a batch adds to a shard, and its documents that could not be extracted."""

    tables: Tables
    skipped: list[Skipped]


def annotate_batch(batch: Batch, load: Loader) -> list[Annotation | Skipped]:
    """A failure to load is raised; one document's failure is reported."""
    with _EXTRACTING:
        annotate = load()
        return [_attempt(annotate, document) for document in batch]


def tabulate_batch(batch: Batch, load: Loader) -> Part:
    """The workers make the rows, so that one writer can keep up with hundreds of them."""
    from kg.workspace.rows import tabulate  # Annotating needs no polars.

    results = annotate_batch(batch, load)
    return Part(
        tabulate([result for result in results if not isinstance(result, Skipped)]),
        [result for result in results if isinstance(result, Skipped)],
    )


def batched(documents: Iterable[Document]) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _attempt(
    annotate: Callable[[Document], Annotation], document: Document
) -> Annotation | Skipped:
    try:
        return annotate(document)
    except Exception as error:
        cause = str(error) if isinstance(error, LitbridgeError) else repr(error)
        return Skipped(document.id, f"could not be extracted: {cause}")
