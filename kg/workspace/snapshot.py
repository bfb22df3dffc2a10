"""One consistent state of a graph, which later writes leave alone."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

import polars as pl

from kg.records import Concept
from kg.vocabulary import Lexicon, lexicon_of
from kg.vocabulary.catalogue import stored
from kg.vocabulary.changes import redescribed
from kg.workspace import corrections, relinking
from kg.workspace.caches import digest
from kg.workspace.corrections import CORRECTIONS, Correction, Rejection, Relink
from kg.workspace.deriving import Deriving
from kg.workspace.manifest import Manifest
from kg.workspace.shards import Shards
from kg.workspace.tables import CLAIMS, CONCEPTS


class Snapshot(Deriving):
    """The live rows of a workspace's tables, with users' corrections, in no particular order.

    What is slow to derive should come from `extracted` or `named`, whose versions outlast most
    corrections, and be mended with `moves` or `rejected`.
    """

    def __init__(
        self, root: Path, manifest: Manifest, corrections: Sequence[Correction] | None = None
    ) -> None:
        self.identity = manifest.identity
        self.corrections = CORRECTIONS.read(root) if corrections is None else list(corrections)
        self._vocabularies = stored(root)
        version = digest((manifest, self._vocabularies, self.corrections))
        super().__init__(root.absolute(), manifest.shards, version)
        self._manifest = manifest
        self._relinks = [each for each in self.corrections if isinstance(each, Relink)]
        self._rejections = [each for each in self.corrections if isinstance(each, Rejection)]

    @cached_property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.root)

    @cached_property
    def extracted(self) -> "Snapshot":
        """The graph with no corrections."""
        return Snapshot(self.root, self._manifest, ()) if self.corrections else self

    @cached_property
    def named(self) -> "Snapshot":
        """The graph with its names corrected, but with no claim rejected."""
        return Snapshot(self.root, self._manifest, self._relinks) if self._rejections else self

    @cached_property
    def documents(self) -> pl.LazyFrame:
        return self._scan("documents")

    @cached_property
    def concepts(self) -> pl.LazyFrame:
        """Each concept as most of its documents describe it."""
        if self._relinks:
            return self._in_use(self.extracted.concepts)
        variants = self._scan("concepts").with_row_index("row")
        commonest = (
            variants.group_by("id", "variant")
            .agg(pl.min("row"), pl.sum("uses"))
            .sort("id", "uses", "variant")
            .unique("id", keep="last", maintain_order=True)
            .select("row")
            .join(variants, on="row", maintain_order="left")
            .select(CONCEPTS.names())
        )
        return redescribed(commonest, self.lexicon) if self._vocabularies else commonest

    @cached_property
    def outline(self) -> pl.DataFrame:
        """The `id`, `name`, `type` and `parents` of each concept, sorted by id."""

        def draw() -> pl.DataFrame:
            if self._relinks:
                return self._in_use(self.extracted.outline.lazy()).sort("id").collect()
            return self.concepts.select("id", "name", "type", "parents").sort("id").collect()

        return self.named.table("corrected-outline" if self._relinks else "outline", draw)

    @property
    def catalogue(self) -> pl.DataFrame:
        return self.outline.drop("parents")

    @cached_property
    def mentions(self) -> pl.LazyFrame:
        return self._relinked("mentions", relinking.mentions)

    @cached_property
    def claims(self) -> pl.LazyFrame:
        if self._rejections:
            return self.named.claims.filter(~pl.col("id").is_in(self.rejected["id"].to_list()))
        return self._relinked("claims", relinking.claims)

    @cached_property
    def events(self) -> pl.LazyFrame:
        """An event goes with the last of the claims that come from it."""
        if not self._rejections:
            return self._relinked("events", relinking.events)
        events, sources = self.named.events, self.rejected.drop_nulls("event")
        touched = pl.col("document").is_in(sources["document"].implode())

        def mend() -> pl.DataFrame:
            standing = self.claims.filter(touched).select("event").collect()["event"]
            return relinking.without(
                events.filter(touched).collect(), set(sources["event"]) - set(standing)
            )

        return pl.concat([events.filter(~touched), self.remember("standing events", mend).lazy()])

    @cached_property
    def moves(self) -> pl.DataFrame:
        """The `document`, `entity`, `concept` and new `target` of each corrected mention."""
        if not self._relinks:
            return pl.DataFrame(schema=corrections.MOVES)
        return self.named.table(
            "moves", lambda: corrections.moves(self._relinks, self.extracted.mentions)
        )

    @cached_property
    def gained(self) -> pl.DataFrame:
        """The concepts that only relinked names mention."""
        held = self.extracted.catalogue["id"].implode()
        new = self.moves.filter(~pl.col("target").is_in(held))["target"].unique().sort()
        targets = {relink.target.id: relink.target for relink in self._relinks if relink.target}
        concepts = (self.lexicon.concept(id) or Concept(**asdict(targets[id])) for id in new)
        return pl.DataFrame([asdict(concept) for concept in concepts], CONCEPTS)

    @cached_property
    def rejected(self) -> pl.DataFrame:
        """The claims of `named` that this snapshot lacks."""
        if not self._rejections:
            return pl.DataFrame(schema=CLAIMS)
        return self.table(
            "rejected",
            lambda: corrections.rejected(
                self._rejections, self.named.claims, self.extracted.mentions
            ),
        )

    def _scan(self, table: str) -> pl.LazyFrame:
        return Shards(self.root).scan(self.shards, table)

    def _relinked(
        self, table: str, mend: Callable[[pl.DataFrame, pl.DataFrame], pl.DataFrame]
    ) -> pl.LazyFrame:
        """Only the rows that may change are held in memory. The rest are still read from disk."""
        rows = self._scan(table)
        if not self._relinks or self.moves.is_empty():
            return rows
        touched = relinking.touched(table, self.moves)
        mended = self.named.remember(
            f"relinked {table}", lambda: mend(rows.filter(touched).collect(), self.moves)
        )
        return pl.concat([rows.filter(~touched), mended.lazy()])

    def _in_use(self, concepts: pl.LazyFrame) -> pl.LazyFrame:
        """The concepts, less those that lost every mention, and with those that gained a first."""

        def unused() -> set[str]:
            losers = set(self.moves["concept"].unique())
            left = self.mentions.filter(pl.col("concept").is_in(losers)).select("concept").unique()
            return losers - set(left.collect()["concept"])

        kept = concepts.filter(~pl.col("id").is_in(self.named.remember("unused", unused)))
        return pl.concat([kept, self.gained.lazy().select(concepts.collect_schema().names())])
