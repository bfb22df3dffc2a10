"""Changes to a graph. Each call commits whole, or not at all."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kg.records import Annotation
from kg.workspace.disk import writing_to
from kg.workspace.manifest import Manifest, Shard
from kg.workspace.rows import fingerprint, tabulate
from kg.workspace.shards import Shards


class _Held(NamedTuple):
    shard: str
    fingerprint: str
    versions: tuple[str, str]


class Writer:
    """Made by `Workspace.writer`, which holds the lock for it."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self._root = root
        self._manifest = manifest
        self._shards = Shards(root)
        self._shards.sweep(manifest.shards)
        self._held: dict[str, _Held] = {}
        with self._shards.naming_damage(manifest.shards):
            for shard in manifest.shards:
                self._index(shard)

    def fingerprint(self, document_id: str) -> str | None:
        """The fingerprint of the document that the graph holds under this id, if any."""
        held = self._held.get(document_id)
        return held.fingerprint if held else None

    def add(self, annotations: Sequence[Annotation], versions: Mapping[str, str]) -> None:
        """Add documents, in place of any that differ or that other versions extracted.

        Of two with one id, the later counts.
        """
        made_by = versions["model"], versions["vocabulary"]
        latest = {annotation.document.id: annotation for annotation in annotations}
        fresh = {
            document_id: annotation
            for document_id, annotation in sorted(latest.items())
            if self.fingerprint(document_id) != fingerprint(annotation.document)
            or self._held[document_id].versions != made_by
        }
        if fresh:
            tables = tabulate(list(fresh.values()))
            with writing_to(self._root):
                shard = self._shards.write(tables, *made_by)
                self._commit([shard], fresh.keys() & self._held.keys())

    def remove(self, ids: Iterable[str]) -> list[str]:
        """Take documents out, and return the ids of those that were there."""
        found = sorted(self._held.keys() & set(ids))
        if found:
            with writing_to(self._root):
                self._commit([], found)
        return found

    def _commit(self, new: list[Shard], dead: Collection[str]) -> None:
        dying: dict[str, list[str]] = defaultdict(list)
        for document_id in sorted(dead):
            dying[self._held[document_id].shard].append(document_id)
        kept = []
        for shard in self._manifest.shards:
            shard = replace(shard, dead=(*shard.dead, *dying.get(shard.name, ())))
            # Copying a shard only when half of it is dead keeps the total work linear.
            if 2 * len(shard.dead) < shard.documents:
                kept.append(shard)
                continue
            if len(shard.dead) < shard.documents:
                new = [*new, self._shards.compact(shard)]
            self._shards.retire(shard)
        manifest = replace(self._manifest, shards=(*kept, *new))
        manifest.write(self._root)
        self._manifest = manifest
        for document_id in dead:
            del self._held[document_id]
        for shard in new:
            self._index(shard)

    def _index(self, shard: Shard) -> None:
        rows = self._shards.scan([shard], "documents").select("id", "fingerprint").collect()
        versions = shard.model, shard.vocabulary
        for document_id, digest in rows.iter_rows():
            self._held[document_id] = _Held(shard.name, digest, versions)
