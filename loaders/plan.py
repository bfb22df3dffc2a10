"""What a build's records ask of a graph: which documents to extract, and which to take out."""

import os
import pickle
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import IO, Any

import polars as pl

from kg.records import Document, GivenEntity, Heading, Section
from kg.workspace import Snapshot, Writer, fingerprint
from loaders.papers import is_public, merged
from loaders.records import Deletion, Record, Skipped

_ROWS_AT_ONCE = 5000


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
        self._absorbed: dict[str, str] = {}  # A stored DOI id, and the PubMed id that succeeds it.
        self._afresh: set[str] = set()  # Once deleted, so their stored records no longer count.

    def take(self, record: Record) -> None:
        if isinstance(record, Skipped):
            self.skipped.append(record)
        elif isinstance(record, Deletion):
            self.superseded += self.latest.pop(record.id, None) is not None
            self.offsets.pop(record.id, None)
            self.deleted.add(record.id)
            self._afresh.add(record.id)
        elif not record.text.strip() and not record.headings:
            self.skipped.append(Skipped(record.id, "has no title, abstract or text"))
        elif (digest := fingerprint(record)) != self.latest.get(record.id):
            self.superseded += record.id in self.latest
            self.deleted.discard(record.id)
            if record.id in self.offsets and is_public(record.id):
                record = merged(self._load(self.offsets[record.id]), record)
                digest = fingerprint(record)
            self._put(record, digest)

    def reconcile(self, stored: Snapshot) -> None:
        """After the last record: let no stored paper lose anything to a poorer record of it."""
        rivals = [
            id_
            for id_ in self.offsets
            if is_public(id_) and self._writer.fingerprint(id_) and id_ not in self._afresh
        ]
        for document in _stored(stored, rivals):
            document = merged(document, self._load(self.offsets[document.id]))
            self._put(document, fingerprint(document))
        self._join_by_doi(stored)
        for id_ in self._afresh & self.offsets.keys():
            if self.latest[id_] == self._writer.fingerprint(id_):
                del self.offsets[id_]

    def documents(self) -> Iterator[Document]:
        return map(self._load, self.offsets.values())

    def absorbed(self) -> list[str]:
        """The stored documents whose content the graph now holds under a PubMed id."""
        held = self._writer.fingerprint
        return [old for old, new in self._absorbed.items() if held(new) == self.latest[new]]

    def _join_by_doi(self, stored: Snapshot) -> None:
        """A record known only by its DOI joins the one PubMed record that has that DOI."""
        id_, doi = pl.col("id"), "DOI:" + pl.col("doi").str.to_lowercase()
        held = stored.documents.filter(id_.str.starts_with("DOI:")).select(id_).collect()
        loose = {*held["id"], *(key for key in self.latest if key.startswith("DOI:"))}
        if not loose:
            return
        owners = defaultdict(set)
        rows = stored.documents.filter(id_.str.starts_with("PMID:"), doi.is_in(loose))
        for key, owner in rows.select(doi.alias("doi"), id_).collect().iter_rows():
            if owner not in self.deleted and owner not in self.offsets:
                owners[key].add(owner)
        for document in self.documents():
            key = f"DOI:{(document.doi or '').lower()}"
            if key in loose and document.id.startswith("PMID:"):
                owners[key].add(document.id)
        pairs = {key: min(found) for key, found in sorted(owners.items()) if len(found) == 1}
        unread = [key for pair in pairs.items() for key in pair if key not in self.offsets]
        places = {document.id: self._spooled(document) for document in _stored(stored, unread)}
        places |= self.offsets
        for key, owner in pairs.items():
            document = merged(replace(self._load(places[key]), id=owner), self._load(places[owner]))
            self._put(document, fingerprint(document))
            self.superseded += 1
            self.latest.pop(key, None)
            self.offsets.pop(key, None)
            if self._writer.fingerprint(key):
                self._absorbed[key] = owner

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

    def _load(self, offset: int) -> Document:
        self._spool.seek(offset)
        document: Document = pickle.load(self._spool)
        return document


def _stored(snapshot: Snapshot, ids: list[str]) -> Iterator[Document]:
    for start in range(0, len(ids), _ROWS_AT_ONCE):
        rows = snapshot.documents.filter(pl.col("id").is_in(ids[start : start + _ROWS_AT_ONCE]))
        columns = (field.name for field in fields(Document))
        yield from map(_document, rows.select(columns).collect().iter_rows(named=True))


def _document(row: dict[str, Any]) -> Document:
    row["publication_types"] = tuple(row["publication_types"])
    for column, kind in (("sections", Section), ("headings", Heading), ("entities", GivenEntity)):
        if row[column] is not None:
            row[column] = tuple(kind(**item) for item in row[column])
    return Document(**row)
