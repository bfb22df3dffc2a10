"""From searches to documents in the graph: count first, then download only what it lacks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, islice
from typing import NamedTuple, TypedDict

import polars as pl

from kg.errors import LitbridgeError
from kg.records import Document
from loaders.ingest import Ingestion, Progress
from loaders.records import Record
from loaders.services.pubmed import CEILING, PubMed
from loaders.services.saved import Saved, Search
from loaders.services.trials import Trials

# Downloading and extraction take turns, so that a killed build has little to download again.
ROUND = 5000


class Outcome(TypedDict):
    """`taken` is how many of the records `found` the search's limit lets in."""

    service: str
    query: str
    label: str
    found: int
    taken: int
    warnings: list[str]


class Job(NamedTuple):
    """A search that has been counted."""

    search: Search
    outcome: Outcome


class Services:
    def __init__(self) -> None:
        self.pubmed, self.trials = PubMed(), Trials()

    def close(self) -> None:
        self.pubmed.close()
        self.trials.close()

    def count(self, searches: Sequence[Search], report: Callable[[Progress], None]) -> list[Job]:
        jobs: list[Job] = []
        for search in searches:
            report(Progress("searching", len(jobs), len(searches)))
            service = self.pubmed if search.service == "pubmed" else self.trials
            found, warnings = service.count(search.query)
            outcome = Outcome(
                service=service.name,
                query=search.query,
                label=search.label,
                found=found,
                taken=min(found, search.limit or found),
                # A query of our own lists spellings on the off chance.
                warnings=[] if search.concept else list(warnings),
            )
            jobs.append(Job(search, outcome))
        return jobs


class Fetcher:
    """In an update, it also fetches revisions, and leaves out what the user has removed."""

    def __init__(self, services: Services, ingestion: Ingestion, update: bool) -> None:
        self._services = services
        self._ingestion = ingestion
        self._update = update
        self._graph = ingestion.workspace.path
        self._removed = set(Saved.read(self._graph).removed if update else ())

    def fetch(self, jobs: Sequence[Job]) -> list[list[str]]:
        """Save the searches and add their records. Returns the PubMed ids that each found."""
        today = date.today()
        self._save(jobs, today, revised=False)
        stored = self._ingestion.writer.stored()
        # A record from another export has no publication types, and PubMed's may be fuller.
        whole = stored.filter(pl.col("publication_types").list.len() > 0)
        held = set(whole.select("id").collect()["id"])
        found: list[list[str]] = []
        wanted: dict[str, str | None] = {}  # Each id to download, and its layer.
        for job in jobs:
            self._ingestion.report(Progress("searching", len(found), len(jobs)))
            ids, changed = self._listed(job) if job.search.service == "pubmed" else ([], [])
            found.append(ids)
            for id_ in chain((id_ for id_ in ids if id_ not in held), changed):
                if self._is_welcome(id_):
                    wanted.setdefault(id_, job.search.layer)
        self._ingestion.summary["unchanged"] += len(held & set(chain(*found)) - wanted.keys())
        self._download(self._services.pubmed.records(list(wanted)), len(wanted), wanted.get)
        for search, outcome in jobs:
            if search.service == "trials":
                self._download_trials(search, outcome["taken"])
        if self._update:
            self._save(jobs, today, revised=True)
        return found

    def _listed(self, job: Job) -> tuple[list[str], list[str]]:
        """The ids that a search finds, and the stored ones revised since it was checked."""
        search, outcome = job
        pubmed = self._services.pubmed
        ids = pubmed.ids(search.query, search.limit) if outcome["found"] else []
        if (missing := outcome["taken"] - len(ids)) > 0:
            outcome["taken"] = len(ids)
            outcome["warnings"].append(
                f"{missing:,} of its papers were left out, since PubMed lists no more than "
                f"{CEILING:,} of one day. Split the query into narrower ones."
            )
        if not (self._update and ids and (since := search.checked)):
            return ids, []
        if search.is_topic and search.limit:
            # Only a paper on the topic can assert a hypothesis, however low it ranks.
            new = pubmed.ids_since("edat", since, search.query, search.limit)
            ids = list(dict.fromkeys(ids + new))
        # NLM revises millions of old records a year, which must not come in past the limit.
        most = search.limit and max(search.limit, CEILING)
        revised = pubmed.ids_since("mdat", since, search.query, most)
        return ids, list(filter(self._ingestion.writer.fingerprint, revised))

    def _download_trials(self, search: Search, total: int) -> None:
        records = self._services.trials.records(search.query, search.limit)
        welcome = (r for r in records if not isinstance(r, Document) or self._is_welcome(r.id))
        self._download(welcome, total, lambda _: search.layer)

    def _is_welcome(self, id_: str) -> bool:
        return id_ not in self._removed or bool(self._ingestion.writer.fingerprint(id_))

    def _download(
        self, records: Iterator[Record], total: int, layer_of: Callable[[str], str | None]
    ) -> None:
        done = 0
        while True:
            batch: list[Record] = []
            try:
                for record in islice(records, ROUND):
                    batch.append(record)
                    self._ingestion.report(Progress("downloading", done + len(batch), total))
            except LitbridgeError:
                self._add(batch, layer_of)  # What arrived is kept.
                raise
            if not batch:
                return
            self._add(batch, layer_of)
            done += len(batch)

    def _add(self, batch: list[Record], layer_of: Callable[[str], str | None]) -> None:
        """A stored document keeps its layer, or overlapping searches would move it to and fro."""
        ids = [record.id for record in batch if isinstance(record, Document)]
        stored = self._ingestion.writer.stored().filter(pl.col("id").is_in(ids))
        layers = dict(stored.select("id", "layer").collect().iter_rows())
        self._ingestion.add(
            replace(r, layer=layers.get(r.id) or layer_of(r.id) or r.layer)
            if isinstance(r, Document)
            else r
            for r in batch
        )

    def _save(self, jobs: Iterable[Job], today: date, *, revised: bool) -> None:
        saved = Saved.read(self._graph)
        searches = {search.key: search for search in saved.searches}
        for search, outcome in jobs:
            checked = today if revised else search.checked or today
            news = {"taken": outcome["taken"], "checked": checked}
            searches[search.key] = search.model_copy(update=news)
        saved.searches = list(searches.values())
        saved.write(self._graph)
