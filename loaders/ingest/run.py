"""The ingestion run: read everything, then extract what the graph lacks, committing as it goes."""

import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypedDict

from kg.records import Annotation, Document
from kg.workspace import Workspace, Writer, corrections
from kg.workspace.disk import writing_to
from loaders.ingest.commits import Committer
from loaders.ingest.plan import Plan
from loaders.records import Record, Skipped
from loaders.workers import Pool


class Progress(NamedTuple):
    """How much of a stage is done. The total is unknown while reading. A stage may recur."""

    stage: Literal["reading", "searching", "downloading", "waiting for workers", "extracting"]
    done: int
    total: int | None


class Summary(TypedDict):
    """Counts of documents. `superseded` counts records that a later or fuller one overrode.

    `lost` counts the documents of damaged shards that a repair had to give up.
    """

    added: int
    revised: int
    refreshed: int
    unchanged: int
    removed: int
    superseded: int
    lost: int
    skipped: list[dict[str, str]]


def _nothing_yet() -> Summary:
    return Summary(
        added=0, revised=0, refreshed=0, unchanged=0, removed=0, superseded=0, lost=0, skipped=[]
    )


@dataclass
class Ingestion:
    """One build, by the graph's one writer. `versions` describes the pool's extractor."""

    workspace: Workspace
    writer: Writer
    pool: Pool
    versions: Mapping[str, str]
    report: Callable[[Progress], None] = lambda _: None
    summary: Summary = field(default_factory=_nothing_yet)

    def add(self, records: Iterable[Record], layer: str | None = None) -> None:
        """Bring the graph in line with the records. Of one paper's, the fullest or last counts.

        Nothing changes until every record has been read, so an unreadable file changes nothing.
        """
        home = self.workspace.path
        with writing_to(home), tempfile.TemporaryFile(dir=home) as spool:
            plan = Plan(self.writer, spool)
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
            # Last, so that a stopped build loses no text.
            if absorbed := plan.absorbed():
                corrections.hand_on(home, absorbed)
                self.writer.remove(absorbed)

    def refresh(self) -> None:
        """Extract again the stored documents that today's model or vocabulary may read anew."""
        from kg.vocabulary.changes import affected

        writer, model = self.writer, self.versions["model"]
        reworded = set(affected(self.workspace.path, self.workspace.snapshot()))
        stale = reworded.union(*(writer.ids(s) for s in writer.extracted if s.model != model))
        self._extract(writer.documents(stale), len(stale), "refreshed")
        untouched = [
            shard.name
            for shard in writer.extracted
            if shard.vocabulary != self.versions["vocabulary"]
            and stale.isdisjoint(writer.ids(shard))
        ]
        writer.restamp(untouched, self.versions)

    def repair(self) -> None:
        """Extract damaged shards again from their own text, and give up those that have none."""
        writer, damage = self.writer, self.workspace.damage()
        self.summary["lost"] += writer.drop({d["shard"] for d in damage if not d["recoverable"]})
        damaged = {each["shard"] for each in damage}
        ids = [id_ for s in writer.extracted if s.name in damaged for id_ in writer.ids(s)]
        self._extract(writer.documents(ids), len(ids), "refreshed")
        # What failed keeps its text. No model has this name, so a refresh tries it again.
        for shard in [shard for shard in writer.extracted if shard.name in damaged]:
            bare = list(map(Annotation, writer.documents(writer.ids(shard))))
            writer.add(bare, {**self.versions, "model": "none"})

    def _extract(
        self, documents: Iterable[Document], total: int, again: Literal["revised", "refreshed"]
    ) -> None:
        """`again` is what a document counts as if the graph has it already."""
        committer = Committer(self.writer, self.versions)
        skipped: list[Skipped] = []
        done = 0

        def step(workers: int = 1) -> None:
            committer.commit_if_due()
            stage: Literal["extracting", "waiting for workers"]
            stage = "extracting" if workers else "waiting for workers"
            self.report(Progress(stage, done + len(skipped), total))

        step()
        try:
            with closing(self.pool.parts(documents, waiting=step)) as parts:
                for part in parts:
                    if isinstance(part, Skipped):
                        skipped.append(part)
                    else:
                        for id_ in (ids := part.tables["documents"]["id"]):
                            self.summary[again if self.writer.fingerprint(id_) else "added"] += 1
                        done += len(ids)
                        skipped += part.skipped
                        committer.add(part.tables)
                    step()
        finally:
            committer.commit()  # Also after Ctrl-C, or when the cluster is lost.
        self.summary["skipped"] += (each._asdict() for each in sorted(skipped))
