"""The ingestion run: read everything, then extract what the graph lacks, committing as it goes."""

import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from typing import Literal, NamedTuple, TypedDict

from kg.errors import LitbridgeError
from kg.records import Annotation, Document
from kg.workspace import Workspace, Writer
from kg.workspace.disk import writing_to
from loaders.plan import Plan
from loaders.records import Record, Skipped
from loaders.workers import Loader, annotate_all, load_extractor

# A killed build loses at most this much work.
COMMIT_DOCUMENTS = 2000
COMMIT_SECONDS = 30


class Progress(NamedTuple):
    """Documents done in a stage. The total is unknown while reading."""

    stage: Literal["reading", "extracting"]
    done: int
    total: int | None


class Summary(TypedDict):
    """Counts of documents. `superseded` counts records that a later or fuller one overrode."""

    added: int
    revised: int
    unchanged: int
    removed: int
    superseded: int
    skipped: list[dict[str, str]]


def ingest(
    records: Iterable[Record],
    workspace: Workspace,
    versions: Mapping[str, str],
    *,
    layer: str | None = None,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    load: Loader = load_extractor,
) -> Summary:
    """Bring the graph in line with the records. Of those with one id, the fullest or last counts.

    Nothing changes until every record has been read, so an unreadable file changes nothing.
    """
    if layer and not layer.isprintable():
        raise LitbridgeError(f"A layer cannot be called {layer!r}. Give a printable name.")
    report = progress or (lambda _: None)
    with (
        workspace.writer() as writer,
        writing_to(workspace.path),
        tempfile.TemporaryFile(dir=workspace.path) as spool,
    ):
        plan = Plan(writer, spool)
        for done, record in enumerate(records, 1):
            if layer and isinstance(record, Document):
                record = replace(record, layer=layer)
            plan.take(record)
            report(Progress("reading", done, None))
        plan.reconcile(workspace.snapshot())
        summary = Summary(
            added=0,
            revised=0,
            unchanged=len(plan.latest) - len(plan.offsets),
            removed=len(writer.remove(plan.deleted)),
            superseded=plan.superseded,
            skipped=[skipped._asdict() for skipped in plan.skipped],
        )
        report(Progress("extracting", 0, len(plan.offsets)))
        with (
            closing(_Committer(writer, versions)) as committer,
            closing(annotate_all(plan.documents(), workers, load)) as results,
        ):
            for done, result in enumerate(results, 1):
                if isinstance(result, Skipped):
                    summary["skipped"].append(result._asdict())
                else:
                    summary["revised" if writer.fingerprint(result.document.id) else "added"] += 1
                    committer.add(result)
                report(Progress("extracting", done, len(plan.offsets)))
        writer.remove(plan.absorbed())  # Last, so that a stopped build loses no text.
    return summary


class _Committer:
    """Gathers annotations into shards. Closing commits the rest, also after Ctrl-C."""

    def __init__(self, writer: Writer, versions: Mapping[str, str]) -> None:
        self._writer = writer
        self._versions = versions
        self._waiting: list[Annotation] = []
        self._due = time.monotonic() + COMMIT_SECONDS

    def add(self, annotation: Annotation) -> None:
        self._waiting.append(annotation)
        if len(self._waiting) >= COMMIT_DOCUMENTS or time.monotonic() > self._due:
            self.close()

    def close(self) -> None:
        # Taken off the list first, so that an interrupted commit is never tried twice.
        annotations, self._waiting = self._waiting, []
        self._writer.add(annotations, self._versions)
        self._due = time.monotonic() + COMMIT_SECONDS
