"""Changes to a graph. Each call commits whole, or not at all.

What was extracted from a paper and what each source claims of it lie in different shards, so that
none replaces another.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import polars as pl

from kg.records import Annotation, Document
from kg.workspace.disk import writing_to
from kg.workspace.imported import Imported, combine
from kg.workspace.integrity import Inspector
from kg.workspace.manifest import Manifest, Shard
from kg.workspace.merging import mergers
from kg.workspace.rows import fingerprint, stored_document, tabulate
from kg.workspace.shards import Shards, among
from kg.workspace.tables import Tables

# Document ids, by the name of the shard that holds them.
_Places = dict[str, list[str]]


class _Held(NamedTuple):
    shard: str
    fingerprint: str


class Writer:
    """Made by `Workspace.writer`, which holds the lock for it."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self._root = root
        self._manifest = manifest
        self._shards = Shards(root)
        self._shards.sweep(manifest.shards)
        self._sizes: dict[str, int] = {}

    @property
    def extracted(self) -> list[Shard]:
        """The shards of extracted documents, which are all but the imported ones."""
        return [shard for shard in self._manifest.shards if not shard.source]

    def stored(self) -> pl.LazyFrame:
        """The rows of the extracted documents."""
        return self._shards.scan(self.extracted, "documents")

    def fingerprint(self, document_id: str) -> str | None:
        """The fingerprint of the document that was extracted under this id, if any."""
        held = self._held.get(document_id)
        return held.fingerprint if held else None

    def ids(self, shard: Shard) -> list[str]:
        """The live documents of a shard."""
        return self._shards.scan([shard], "documents").select("id").collect()["id"].to_list()

    def documents(self, ids: Iterable[str]) -> Iterator[Document]:
        """Those of the documents that were extracted, as they were given, a shard at a time."""
        places = self._places(ids)
        for shard in [shard for shard in self.extracted if shard.name in places]:
            rows = self._shards.scan([shard], "documents").filter(among("id", places[shard.name]))
            yield from map(stored_document, rows.collect().iter_rows(named=True))

    def add(self, annotations: Sequence[Annotation], versions: Mapping[str, str]) -> None:
        """Add documents, in place of any that differ or that other versions extracted.

        Of two with one id, the later counts.
        """
        made_by = versions["model"], versions["vocabulary"]
        current = {s.name for s in self._manifest.shards if (s.model, s.vocabulary) == made_by}
        latest = {annotation.document.id: annotation for annotation in annotations}
        fresh = {
            document_id: annotation
            for document_id, annotation in latest.items()
            if self.fingerprint(document_id) != fingerprint(annotation.document)
            or self._held[document_id].shard not in current
        }
        if fresh:
            self.add_tables(tabulate(list(fresh.values())), versions)

    def add_tables(self, tables: Tables, versions: Mapping[str, str]) -> None:
        """Store the rows of some documents as a shard, in place of what was extracted of them."""
        dying = self._places(tables["documents"]["id"])
        with writing_to(self._root):
            shard = self._shards.write(tables, versions["model"], versions["vocabulary"])
            self._commit([shard], dying)

    def add_imported(self, source: str, imported: Imported, vocabulary: str) -> int:
        """Add a source's claims to those that it gave before, and return how many are new."""
        ids = imported.documents["id"].to_list()
        places = self._imported_places(ids, source)
        shards = [shard for shard in self._manifest.shards if shard.name in places]
        held = {
            "documents": self._shards.scan(shards, "documents").filter(among("id", ids)).collect(),
            "claims": self._shards.scan(shards, "claims").filter(among("document", ids)).collect(),
            "concepts": self._shards.scan(shards, "concepts").collect(),
        }
        tables = combine(imported, held)
        if changed := set(tables["documents"]["id"]):
            dying = {name: [id for id in ids if id in changed] for name, ids in places.items()}
            with writing_to(self._root):
                self._commit([self._shards.write(tables, source, vocabulary, source)], dying)
        return tables["claims"].join(held["claims"], on="id", how="anti").height

    def remove(self, ids: Iterable[str]) -> list[str]:
        """Take documents out, with any imported claims, and return the ids of those found."""
        ids = set(ids)
        if dying := self._places(ids) | self._imported_places(ids):
            with writing_to(self._root):
                self._commit([], dying)
        return sorted(set().union(*dying.values()))

    def merge(self, *, finished: bool = True) -> None:
        """Merge small shards, a commit for each group. No answer changes."""
        for shard in self.extracted:
            if shard.name not in self._sizes:
                self._sizes[shard.name] = self._shards.size(shard)
        sizes = {shard: self._sizes[shard.name] for shard in self.extracted}
        for group in filter(self._are_sound, mergers(sizes, finished=finished)):
            with writing_to(self._root):
                merged = self._shards.rewrite(group)
                self._publish([*(s for s in self._manifest.shards if s not in group), merged])
            self._held.update(self._index(merged))

    def drop(self, names: Collection[str]) -> int:
        """Give up the named shards unread. Returns the number of documents that they held."""
        lost = [shard for shard in self._manifest.shards if shard.name in names]
        with writing_to(self._root):
            self._publish([shard for shard in self._manifest.shards if shard.name not in names])
        vars(self).pop("_held", None)
        return sum(shard.documents - len(shard.dead) for shard in lost)

    def restamp(self, names: Collection[str], versions: Mapping[str, str]) -> None:
        """Record that these versions would make the named shards just as they are."""
        model, vocabulary = versions["model"], versions["vocabulary"]
        shards = [
            replace(shard, model=model, vocabulary=vocabulary) if shard.name in names else shard
            for shard in self._manifest.shards
        ]
        with writing_to(self._root):
            self._publish(shards)

    @cached_property
    def _held(self) -> dict[str, _Held]:
        """Extracted documents only: imported ones are too many."""
        return {id: held for shard in self.extracted for id, held in self._index(shard)}

    def _places(self, ids: Iterable[str]) -> _Places:
        places = defaultdict(list)
        for document_id in sorted(filter(self._held.__contains__, set(ids))):
            places[self._held[document_id].shard].append(document_id)
        return places

    def _imported_places(self, ids: Collection[str], source: str | None = None) -> _Places:
        places = {}
        wanted = among("id", ids)
        for shard in self._manifest.shards if ids else ():
            if shard.source and source in (None, shard.source):
                rows = self._shards.scan([shard], "documents").filter(wanted).select("id").collect()
                if rows.height:
                    places[shard.name] = rows["id"].to_list()
        return places

    def _commit(self, new: list[Shard], dying: _Places) -> None:
        kept, gone = [], []
        for shard in self._manifest.shards:
            dead = dying.get(shard.name, [])
            gone += [] if shard.source else dead
            shard = replace(shard, dead=(*shard.dead, *dead))
            if len(shard.dead) == shard.documents:
                continue
            # Copying a shard only when half of it is dead keeps the total work linear.
            if 2 * len(shard.dead) >= shard.documents and self._are_sound([shard]):
                new = [*new, self._shards.rewrite([shard])]
            else:
                kept.append(shard)
        self._publish([*kept, *new])
        for document_id in gone:
            del self._held[document_id]
        for shard in new:
            if not shard.source:
                self._held.update(self._index(shard))

    def _are_sound(self, shards: Sequence[Shard]) -> bool:
        """A copy of damaged rows would get checksums of its own, and pass for sound."""
        return not Inspector(self._root).damage(shards)

    def _publish(self, shards: Sequence[Shard]) -> None:
        manifest = replace(self._manifest, shards=tuple(shards))
        if manifest != self._manifest:
            names = {shard.name for shard in shards}
            for shard in self._manifest.shards:
                if shard.name not in names:
                    self._shards.retire(shard)
            manifest.write(self._root)
            self._manifest = manifest

    def _index(self, shard: Shard) -> Iterator[tuple[str, _Held]]:
        rows = self._shards.scan([shard], "documents").select("id", "fingerprint").collect()
        return ((id, _Held(shard.name, digest)) for id, digest in rows.iter_rows())
