"""Statements wait in SQLite, which joins and sorts any number of them in little memory."""

import sqlite3
from collections.abc import Iterator
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from kg.records import Concept
from kg.schema import SYMMETRIC
from kg.vocabulary import Lexicon
from loaders.graphs.linking import link
from loaders.graphs.statements import End, Paper, Sentence, Statement

COLUMNS = (
    "source document id subject predicate object cue sign negated hedged confidence "
    "sentence year title"
).split()

_SCHEMA = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -100000;
CREATE TABLE claims (
    source, document, id, subject, predicate, object, cue, sign, negated, hedged, confidence, place,
    PRIMARY KEY (source, document, id)
) WITHOUT ROWID;
CREATE TABLE sentences (source, document, place, sentence, UNIQUE (source, document, place));
CREATE TABLE papers (document PRIMARY KEY, year, title);
"""
_PAPER = """
INSERT INTO papers VALUES (?, ?, ?) ON CONFLICT (document)
DO UPDATE SET year = coalesce(excluded.year, year), title = coalesce(excluded.title, title)
"""
_JOINED = f"""
SELECT {", ".join(COLUMNS)} FROM claims
LEFT JOIN sentences USING (source, document, place) LEFT JOIN papers USING (document)
ORDER BY source, document, id
"""


class Spool:
    def __init__(self, path: Path, lexicon: Lexicon) -> None:
        self._database = sqlite3.connect(path)
        self._database.executescript(_SCHEMA)
        self._lexicon = lexicon
        self._linked: dict[End, str] = {}
        self.concepts: dict[str, Concept] = {}

    def close(self) -> None:
        self._database.close()

    def add(self, item: Statement | Sentence | Paper) -> None:
        if isinstance(item, Paper):
            self._database.execute(_PAPER, item)
        elif isinstance(item, Sentence):
            self._database.execute("REPLACE INTO sentences VALUES (?, ?, ?, ?)", item)
        else:
            self._database.execute(f"REPLACE INTO claims VALUES (?{', ?' * 11})", self._claim(item))

    def batches(self, size: int) -> Iterator[list[tuple[Any, ...]]]:
        """Rows of `COLUMNS`, about `size` at a time: of one source, and with no paper split."""
        for _, of_source in groupby(self._database.execute(_JOINED), itemgetter(0)):
            batch: list[tuple[Any, ...]] = []
            for _, of_paper in groupby(of_source, itemgetter(1)):
                if len(batch) >= size:
                    yield batch
                    batch = []
                batch += of_paper
            yield batch

    def _claim(self, s: Statement) -> tuple[Any, ...]:
        own = [s.subject.ids[0], s.object.ids[0]]
        ends = [self._concept(s.subject), self._concept(s.object)]
        if s.predicate in SYMMETRIC:
            own, ends = sorted(own), sorted(ends)
        # From the source's own ids, so that it stays the same when a new vocabulary links them.
        key = repr((s.place, *own, s.predicate, s.sign, s.negated, s.hedged)).encode()
        id = f"{s.document}#{s.source}-{blake2b(key, digest_size=6).hexdigest()}"
        stance = s.cue, s.sign, s.negated, s.hedged, s.confidence
        return s.source, s.document, id, ends[0], s.predicate, ends[1], *stance, s.place

    def _concept(self, end: End) -> str:
        if end not in self._linked:
            concept = link(end, self._lexicon)
            self._linked[end] = self.concepts.setdefault(concept.id, concept).id
        return self._linked[end]
