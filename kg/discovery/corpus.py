"""A graph's tables with documents and concepts as row numbers, so that they are quick to cut."""

from bisect import bisect_left
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from kg.ask.results import Concept
from kg.discovery.arrays import Flags, Integers, flags

ENDS = ("subject", "object")


@dataclass(frozen=True)
class Corpus:
    """Only what can give support is here: no retracted paper, and no denied mention.

    The order of mentions, claims and kin depends on the shards, so no result may depend on it.
    """

    # id, year, layer, review, trial. Sorted by id.
    documents: pl.DataFrame
    # id, name, type. Sorted by id. Some document mentions each.
    concepts: pl.DataFrame
    # document, concept, sentence, start, end, `listed` by a trial.
    mentions: pl.DataFrame
    # id, document, subject, predicate, object, sign, negated, hedged, confidence, and whether both
    # ends are `mentioned`, as only those of a negated claim may not be.
    claims: pl.DataFrame
    # The id of each concept and ancestor, sorted. Some may belong to no concept that is left.
    nodes: pl.DataFrame
    # concept, the `node` of an ancestor, its `distance`. Each concept has its own node, at 0.
    kin: pl.DataFrame

    def among(self, kept: Flags) -> "Corpus":
        """What a graph of these documents alone would hold."""
        if kept.all():
            return self
        return replace(
            self,
            documents=self.documents.filter(kept),
            mentions=_only(self.mentions, kept, "document"),
            claims=_only(self.claims, kept, "document"),
        ).compact()

    def below(self, concept: str) -> Integers:
        """A concept and its descendants."""
        node = place_of(self.nodes["id"], concept)
        return self.kin.filter(node=-1 if node is None else node)["concept"].to_numpy()

    def merging(self, concept: Concept) -> "Corpus":
        """Each mention of a descendant becomes a mention of `concept`."""
        members = self.below(concept["id"])
        if not len(members):
            return self
        others = ~flags(self.concepts.height, members)
        concepts = self.concepts.filter(others)
        head = bisect_left(concepts["id"], concept["id"])
        numbers = np.cumsum(others) - 1
        numbers = np.where(others, numbers + (numbers >= head), head)

        kin, is_head = mapped(self.kin, numbers, "concept"), pl.col("concept") == head
        is_own = pl.col("node") == place_of(self.nodes["id"], concept["id"])
        common = (
            kin.filter(is_head)
            .filter(pl.len().over("node") == len(members))
            .group_by("concept", "node", maintain_order=True)
            .agg(pl.min("distance").clip(lower_bound=1))
            .with_columns(pl.col("distance") * ~is_own)
        )
        claims = mapped(self.claims, numbers, *ENDS)
        return replace(
            self,
            concepts=pl.concat([concepts[:head], pl.DataFrame([concept]), concepts[head:]]),
            mentions=mapped(self.mentions, numbers, "concept"),
            claims=claims.filter(pl.col("subject") != pl.col("object")),
            kin=pl.concat([kin.filter(~is_head), common]),
        )

    def denials(self) -> pl.DataFrame:
        """The pairs, in both orders, about which a document makes only negated claims. Sorted."""
        claims = self.claims.select("document", *ENDS, "negated", "mentioned")
        denying = claims.filter("negated")["document"].implode()
        claims = claims.filter("mentioned", pl.col("document").is_in(denying))
        both_ways = pl.concat(
            claims.select("document", "negated", source=source, target=target)
            for source, target in (ENDS, ENDS[::-1])
        )
        stances = both_ways.group_by("document", "source", "target").agg(pl.all("negated"))
        return stances.filter("negated").drop("negated").sort("source", "target", "document")

    def compact(self) -> "Corpus":
        """Without the concepts that no document mentions."""
        held = flags(self.concepts.height, self.mentions["concept"])
        if held.all():
            return self
        return replace(
            self,
            concepts=self.concepts.filter(held),
            mentions=mapped(self.mentions, np.cumsum(held) - 1, "concept"),
            claims=_only(self.claims, held, *ENDS),
            kin=_only(self.kin, held, "concept"),
        )


def place_of(ids: pl.Series, id: str) -> int | None:
    """Its row among sorted ids."""
    place = bisect_left(ids, id)
    return place if place < len(ids) and ids[place] == id else None


def cells(documents: Integers | pl.Series, concepts: Integers | pl.Series | int) -> Integers:
    """One number for each document and concept."""
    return np.asarray(np.asarray(documents, np.int64) << 32 | np.asarray(concepts))


def _only(rows: pl.DataFrame, kept: Flags, *columns: str) -> pl.DataFrame:
    """The rows in which these columns hold only kept numbers, which are counted afresh."""
    left = np.logical_and.reduce([kept[rows[column].to_numpy()] for column in columns])
    return mapped(rows.filter(left), np.cumsum(kept) - 1, *columns)


def mapped(rows: pl.DataFrame, numbers: Integers, *columns: str) -> pl.DataFrame:
    """The rows, with each value in these columns replaced by its new number."""
    numbers = numbers.astype(np.int32)
    return rows.with_columns(pl.Series(name, numbers[rows[name].to_numpy()]) for name in columns)
