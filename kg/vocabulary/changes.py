"""What a change of vocabularies means for the documents that a graph already holds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from kg.vocabulary.catalogue import layers_folder, lexicon_of
from kg.vocabulary.compiling import REVISED
from kg.vocabulary.layer import Layer
from kg.vocabulary.lexicon import Lexicon
from kg.vocabulary.names import LONGEST_KEY, keyed

if TYPE_CHECKING:
    from kg.workspace import Snapshot

_DESCRIPTION = ("synonyms", "semantic_types", "xrefs", "parents")


def redescribed(concepts: pl.LazyFrame, lexicon: Lexicon) -> pl.LazyFrame:
    """Stored concepts, with what added vocabularies say of them. This needs no extraction."""
    for layer in lexicon.added:
        revised = pl.scan_parquet(layer.folder / REVISED, glob=False).select("id", *_DESCRIPTION)
        concepts = concepts.update(revised, on="id")
    return concepts


def affected(graph: Path, snapshot: Snapshot) -> list[str]:
    """The documents that today's lexicon may read otherwise than the one that extracted them."""
    from kg.workspace.shards import Shards  # The workspace imports this module.

    lexicon = lexicon_of(graph)
    by_version = defaultdict(list)
    for shard in snapshot.shards:
        if shard.vocabulary != lexicon.version and not shard.source:
            by_version[shard.vocabulary].append(shard)
    found: set[str] = set()
    for version, shards in by_version.items():
        change = _Change.since(version, graph, lexicon)
        for shard in shards:
            documents = Shards(graph).scan([shard], "documents").collect()
            if change is None:
                found.update(documents["id"])
                continue
            found.update(change.by_concept(Shards(graph).scan([shard], "concepts").collect()))
            rows = documents.iter_rows(named=True)
            found.update(row["id"] for row in rows if row["id"] in found or change.touches(row))
    return sorted(found)


class _Change:
    """The layers that were added to a lexicon, and those that were taken away."""

    def __init__(self, lexicon: Lexicon, new: Sequence[Layer], gone: Sequence[Layer]) -> None:
        self._lexicon, self._gone, self._layers = lexicon, gone, (*new, *gone)

    @classmethod
    def since(cls, version: str, graph: Path, lexicon: Lexicon) -> _Change | None:
        """None if the lexicon of that version is no longer at hand."""
        base, *then = version.split("+")
        today, *now = lexicon.version.split("+")
        gone = [layers_folder(graph) / name for name in then if name not in now]
        if base != today or not all(map(Path.exists, gone)):
            return None
        new = [layer for layer in lexicon.added if layer.folder.name not in then]
        return cls(lexicon, new, list(map(Layer, gone)))

    def by_concept(self, concepts: pl.DataFrame) -> Iterator[str]:
        """The documents with a concept that was revised or unlinked, or whose id or type is now
        another. An unlinked name may be put together from the text, as "ZIP2" of "ZIP1/2" is."""
        for curie, name, type_, documents in concepts["id", "name", "type", "documents"].rows():
            now = self._lexicon.concept(curie)
            if (
                any(layer.concept(curie) for layer in self._gone)
                or (now and (now.id, now.type) != (curie, type_) and self._holds(curie))
                or (not now and self._names(name))
            ):
                yield from documents

    def touches(self, value: object) -> bool:
        """Whether any field of a document holds a name or an id that these layers list."""
        if isinstance(value, dict):
            concept = value.get("concept")
            return bool(concept and self._is_new(concept)) or self.touches([*value.values()])
        if isinstance(value, list):
            return any(map(self.touches, value))
        return isinstance(value, str) and self._names(value)

    def _holds(self, curie: str) -> bool:
        return any(layer.concept(curie) for layer in self._layers)

    def _is_new(self, curie: str) -> bool:
        return self._holds(curie) and not self._lexicon.base.concept(curie)

    def _names(self, text: str) -> bool:
        closed, starts, ends = keyed(text)
        return any(
            start + len(name) in ends
            for layer in self._layers
            for start in starts
            for name in layer.names.prefixes(closed[start : start + LONGEST_KEY])
        )
