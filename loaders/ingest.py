"""The ingestion run: read everything, then extract what the graph lacks, committing as it goes."""

import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypedDict

import polars as pl

from kg.records import Annotation, Document
from kg.workspace import Workspace, Writer
from kg.workspace.disk import writing_to
from kg.workspace.manifest import Shard
from kg.workspace.shards import Shards
from loaders.plan import Plan
from loaders.records import Record, Skipped
from loaders.workers import Loader, annotate_all

# A killed build loses at most this much work.
COMMIT_DOCUMENTS = 2000
COMMIT_SECONDS = 30


class Progress(NamedTuple):
    """How much of a stage is done. The total is unknown while reading. A stage may recur."""

    stage: Literal["reading", "searching", "downloading", "extracting"]
    done: int
    total: int | None


class Summary(TypedDict):
    """Counts of documents. `superseded` counts records that a later or fuller one overrode."""

    added: int
    revised: int
    refreshed: int
    unchanged: int
    removed: int
    superseded: int
    skipped: list[dict[str, str]]


def _nothing_yet() -> Summary:
    return Summary(
        added=0, revised=0, refreshed=0, unchanged=0, removed=0, superseded=0, skipped=[]
    )


@dataclass
class Ingestion:
    """One build, by the graph's one writer. `versions` describes what `load` loads."""

    workspace: Workspace
    writer: Writer
    load: Loader
    versions: Mapping[str, str]
    workers: int | None = None
    report: Callable[[Progress], None] = lambda _: None
    summary: Summary = field(default_factory=_nothing_yet)

    def stored(self) -> pl.LazyFrame:
        """The documents that have been extracted, which imported papers have not."""
        return Shards(self.workspace.path).scan(self._shards(), "documents")

    def add(self, records: Iterable[Record], layer: str | None = None) -> None:
        """Bring the graph in line with the records. Of one paper's, the fullest or last counts.

        Nothing changes until every record has been read, so an unreadable file changes nothing.
        """
        home = self.workspace.path
        with writing_to(home), tempfile.TemporaryFile(dir=home) as spool:
            plan = Plan(self.writer, self.stored(), spool)
            for done, record in enumerate(records, 1):
                if layer and isinstance(record, Document):
                    record = replace(record, layer=layer)
                plan.take(record)
                self.report(Progress("reading", done, None))
            plan.reconcile()
            self.summary["unchanged"] += len(plan.latest) - len(plan.offsets)
            self.summary["removed"] += len(self.writer.remove(plan.deleted))
            self.summary["superseded"] += plan.superseded
            self.summary["skipped"] += (skipped._asdict() for skipped in plan.skipped)
            self._extract(plan.documents(), len(plan.offsets), "revised")
            self.writer.remove(plan.absorbed())  # Last, so that a stopped build loses no text.

    def refresh(self) -> None:
        """Extract again the stored documents that today's model or vocabulary may read anew."""
        from kg.vocabulary.changes import affected

        reworded = set(affected(self.workspace.path, self.workspace.snapshot()))
        model = self.versions["model"]
        stale = reworded.union(*(self.writer.ids(s) for s in self._shards() if s.model != model))
        self._extract(self.writer.documents(stale), len(stale), "refreshed")
        untouched = [
            shard.name
            for shard in self._shards()
            if shard.vocabulary != self.versions["vocabulary"]
            and stale.isdisjoint(self.writer.ids(shard))
        ]
        if untouched:
            self.writer.restamp(untouched, self.versions)

    def _extract(
        self, documents: Iterable[Document], total: int, again: Literal["revised", "refreshed"]
    ) -> None:
        """`again` is what a document counts as if the graph has it already."""
        self.report(Progress("extracting", 0, total))
        with (
            closing(_Committer(self.writer, self.versions)) as committer,
            closing(annotate_all(documents, self.workers, self.load)) as results,
        ):
            for done, result in enumerate(results, 1):
                if isinstance(result, Skipped):
                    self.summary["skipped"].append(result._asdict())
                else:
                    is_held = self.writer.fingerprint(result.document.id)
                    self.summary[again if is_held else "added"] += 1
                    committer.add(result)
                self.report(Progress("extracting", done, total))

    def _shards(self) -> list[Shard]:
        return [shard for shard in self.workspace.snapshot().shards if not shard.source]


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
