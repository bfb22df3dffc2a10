"""What a build's records ask of a graph: which documents to extract, and which to take out."""

import os
import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import IO

import polars as pl

from kg.records import Document
from kg.workspace import Writer, fingerprint
from loaders.ingest import matching
from loaders.papers import doi_in, is_shared, merged
from loaders.records import Deletion, Record, Skipped, text_id


class Plan:
    """The documents to extract wait on disk, not in memory."""

    def __init__(self, writer: Writer, spool: IO[bytes]) -> None:
        self._writer = writer
        self._spool = spool
        self.latest: dict[str, str] = {}  # Each document's fingerprint.
        self.offsets: dict[str, int] = {}  # Where those that the graph lacks lie in the spool.
        self.deleted: set[str] = set()
        self.skipped: list[Skipped] = []
        self.superseded = 0
        self._absorbed: dict[str, str] = {}  # A loose id, and the better one that succeeds it.
        self._afresh: set[str] = set()  # Once deleted, so their stored records no longer count.
        self._by_doi: dict[str, list[int]] = defaultdict(list)  # Spooled until all are read.

    def take(self, record: Record) -> None:
        if isinstance(record, Skipped):
            self.skipped.append(record)
        elif isinstance(record, Deletion):
            self.superseded += self.latest.pop(record.id, None) is not None
            self.offsets.pop(record.id, None)
            self._by_doi.pop(record.id, None)
            self.deleted.add(record.id)
            self._afresh.add(record.id)
        elif not record.text.strip() and not record.headings:
            self.skipped.append(Skipped(record.id, "has no title, abstract or text"))
        elif record.id.startswith("TEXT:") and (doi := doi_in(record.doi or "")):
            self.take(replace(record, id=f"DOI:{doi.lower()}"))
        elif record.id.startswith("DOI:"):
            self._by_doi[record.id].append(self._spooled(record))
        else:
            self._admit(record)

    def reconcile(self) -> None:
        """After the last record: make one document of each paper, which loses nothing it had."""
        self._admit_by_doi()
        rivals = [
            id_
            for id_ in self.offsets
            if is_shared(id_) and self._writer.fingerprint(id_) and id_ not in self._afresh
        ]
        for document in self._writer.documents(rivals):
            document = merged(document, self._load(self.offsets[document.id]))
            self._put(document, fingerprint(document))
        for prefix, match in (("DOI:", matching.by_doi), ("TEXT:", matching.by_title)):
            if self._has(prefix):
                self._join(match(self._clues()))
        for id_ in self._afresh & self.offsets.keys():
            if self.latest[id_] == self._writer.fingerprint(id_):
                del self.offsets[id_]

    def documents(self) -> Iterator[Document]:
        return map(self._load, self.offsets.values())

    def absorbed(self) -> dict[str, str]:
        """The stored documents whose content the graph now holds under a better id, and that id."""
        held = self._writer.fingerprint
        return {old: new for old, new in self._absorbed.items() if held(new) == self.latest[new]}

    def _admit(self, record: Document) -> None:
        if (digest := fingerprint(record)) != self.latest.get(record.id):
            self.superseded += record.id in self.latest
            self.deleted.discard(record.id)
            if record.id in self.offsets and is_shared(record.id):
                record = merged(self._load(self.offsets[record.id]), record)
                digest = fingerprint(record)
            self._put(record, digest)

    def _admit_by_doi(self) -> None:
        """A DOI names the first paper to bring it. Any other is known by its text."""
        stored = self._spooled_from_graph(self._by_doi.keys() - self._afresh)
        for id_, offsets in self._by_doi.items():
            paper = self._load(stored.get(id_, offsets[0]))
            for record in map(self._load, offsets):
                if matching.can_join(paper, record):
                    paper = merged(paper, record)
                    self._admit(record)
                else:
                    self._admit(replace(record, id=text_id(record.text)))

    def _has(self, prefix: str) -> bool:
        stored = self._writer.stored().select("id").filter(pl.col("id").str.starts_with(prefix))
        return any(id_.startswith(prefix) for id_ in self.offsets) or bool(
            stored.head(1).collect().height
        )

    def _clues(self) -> pl.LazyFrame:
        """Of each document, as the graph would be after this plan."""
        outdated = [*self.deleted, *self.offsets, *self._absorbed]
        stored = self._writer.stored().select(*matching.CLUES).filter(~pl.col("id").is_in(outdated))
        waiting = map(attrgetter(*matching.CLUES), self.documents())
        return pl.concat([stored, pl.LazyFrame(waiting, matching.CLUES, orient="row")])

    def _join(self, matches: Mapping[str, list[str]]) -> None:
        ids = (id_ for owner, loose in matches.items() for id_ in (owner, *loose))
        places = self._spooled_from_graph(set(ids) - self.offsets.keys()) | self.offsets
        for owner, loose in matches.items():
            document, *others = (self._load(places[id_]) for id_ in (owner, *loose))
            for other in matching.agreeing(document, others):
                document = merged(replace(other, id=owner), document)
                self._put(document, fingerprint(document))
                self.superseded += 1
                self.latest.pop(other.id, None)
                self.offsets.pop(other.id, None)
                if self._writer.fingerprint(other.id):
                    self._absorbed[other.id] = owner

    def _put(self, document: Document, digest: str) -> None:
        self.latest[document.id] = digest
        if digest == self._writer.fingerprint(document.id) and document.id not in self._afresh:
            self.offsets.pop(document.id, None)
        else:
            self.offsets[document.id] = self._spooled(document)

    def _spooled(self, document: Document) -> int:
        offset = self._spool.seek(0, os.SEEK_END)
        pickle.dump(document, self._spool)
        return offset

    def _spooled_from_graph(self, ids: Iterable[str]) -> dict[str, int]:
        return {document.id: self._spooled(document) for document in self._writer.documents(ids)}

    def _load(self, offset: int) -> Document:
        self._spool.seek(offset)
        document: Document = pickle.load(self._spool)
        return document
