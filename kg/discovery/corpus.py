"""A graph's tables with documents and concepts as row numbers, so that they are quick to cut."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from kg.ask import scope
from kg.ask.results import Concept
from kg.discovery.arrays import Flags, Integers, flags
from kg.workspace import Snapshot

_REVIEW = "(?i)review|meta-analysis"
_TRIAL = "(?i)(clinical|controlled) trial"
# The confidence of an imported claim that brings none.
_UNSCORED = 0.7
_ENDS = ("subject", "object")
_ORDER = ["document", "concept", "start"]


@dataclass(frozen=True)
class Corpus:
    """Only what can give support is here: no retracted paper, and no denied mention."""

    # id, year, layer, review, trial, and the `row` of `texts`.
    documents: pl.DataFrame
    # id, name, type. Some document mentions each.
    concepts: pl.DataFrame
    # document, concept, sentence, start, end, `listed` by a trial. Sorted by the first two.
    mentions: pl.DataFrame
    # document, subject, predicate, object, sign, negated, hedged, confidence, sentence, and
    # whether both ends are `mentioned`, as only those of a negated claim may not be.
    claims: pl.DataFrame
    # concept, an `ancestor`'s id, its `distance`. Each concept is its own ancestor, at 0.
    kin: pl.DataFrame

    def among(self, kept: Flags) -> "Corpus":
        """What a graph of these documents alone would hold."""
        if kept.all():
            return self
        numbers = np.cumsum(kept) - 1
        mentions, claims = (
            rows.filter(kept[rows["document"].to_numpy()]).pipe(_mapped, numbers, "document")
            for rows in (self.mentions, self.claims)
        )
        documents = self.documents.filter(kept)
        return replace(self, documents=documents, mentions=mentions, claims=claims)._compact()

    def below(self, concept: str) -> Integers:
        """A concept and its descendants."""
        return self.kin.filter(ancestor=concept)["concept"].to_numpy()

    def merging(self, concept: Concept) -> "Corpus":
        """Each mention of a descendant becomes a mention of `concept`."""
        members = self.below(concept["id"])
        if not len(members):
            return self
        head = int(members[0])
        numbers = np.arange(self.concepts.height)
        numbers[members] = head
        is_head = pl.int_range(pl.len()) == head
        concepts = self.concepts.with_columns(
            pl.when(is_head).then(pl.lit(value)).otherwise(key).alias(key)
            for key, value in concept.items()
        )
        kin = _mapped(self.kin, numbers, "concept")
        is_common = pl.len().over("concept", "ancestor") == len(members)
        return Corpus(
            self.documents,
            concepts,
            _mapped(self.mentions, numbers, "concept").sort(_ORDER),
            _mapped(self.claims, numbers, *_ENDS).filter(pl.col("subject") != pl.col("object")),
            kin.filter((pl.col("concept") != head) | is_common)
            .group_by("concept", "ancestor", maintain_order=True)
            .agg(pl.min("distance")),
        )._compact()

    def _compact(self) -> "Corpus":
        held = flags(self.concepts.height, self.mentions["concept"])
        numbers, ends = np.cumsum(held) - 1, self.claims.select(_ENDS).to_numpy()
        return Corpus(
            self.documents,
            self.concepts.filter(held),
            _mapped(self.mentions, numbers, "concept"),
            _mapped(self.claims.filter(held[ends].all(axis=1)), numbers, *_ENDS),
            _mapped(self.kin.filter(held[self.kin["concept"].to_numpy()]), numbers, "concept"),
        )


def corpus_of(snapshot: Snapshot) -> Corpus:
    # Rejecting a claim leaves the mentions, and all that follows from them, as they were.
    named = snapshot.named
    documents = _stored(named, "documents", lambda: _documents(named))
    concepts = _stored(named, "concepts", lambda: _concepts(named))
    mentions = _stored(named, "mentions", lambda: _mentions(named, documents, concepts))
    claims = _stored(snapshot, "claims", lambda: _claims(snapshot, documents, concepts, mentions))
    kin = _stored(named, "kin", lambda: _kin(named, concepts))
    return Corpus(documents, concepts.drop("parents"), mentions, claims, kin)


def texts(snapshot: Snapshot) -> pl.DataFrame:
    """The title, text and sentences of each document."""
    witnesses = scope.witnesses(snapshot.extracted, None).sort("id")
    wanted = witnesses.select("title", "text", "sentences")
    return _stored(snapshot.extracted, "texts", wanted.collect)


def _stored(snapshot: Snapshot, table: str, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    def write(path: Path) -> None:
        make().write_parquet(path, compression="lz4")

    name = f"corpus-2-{table}.parquet"
    return snapshot.remember(
        name, lambda: pl.read_parquet(snapshot.derived(name, write), glob=False).rechunk()
    )


def _documents(snapshot: Snapshot) -> pl.DataFrame:
    kinds = pl.col("publication_types").list.join(";").fill_null("")
    registered = (pl.col("layer") == "trials") | pl.col("status").is_not_null()
    return (
        scope.witnesses(snapshot, None)
        .select(
            "id",
            "year",
            "layer",
            review=kinds.str.contains(_REVIEW),
            trial=registered | kinds.str.contains(_TRIAL),
        )
        .sort("id")
        .with_row_index("row")
        .collect()
    )


def _concepts(snapshot: Snapshot) -> pl.DataFrame:
    mentions = scope.mentions(snapshot, scope.witnesses(snapshot, None))
    mentioned = snapshot.concepts.join(mentions, left_on="id", right_on="concept", how="semi")
    return mentioned.select("id", "name", "type", "parents").sort("id").collect()


def _mentions(snapshot: Snapshot, documents: pl.DataFrame, concepts: pl.DataFrame) -> pl.DataFrame:
    return (
        scope.mentions(snapshot, documents.lazy())
        .select(
            _number("document", documents),
            _number("concept", concepts),
            *("sentence", "start", "end"),
            listed=pl.col("role").is_in(["condition", "intervention"]),
        )
        .drop_nulls("concept")
        .sort(_ORDER)
        .collect()
    )


def _claims(
    snapshot: Snapshot, documents: pl.DataFrame, concepts: pl.DataFrame, mentions: pl.DataFrame
) -> pl.DataFrame:
    claims = snapshot.claims.filter(pl.col("subject") != pl.col("object")).select(
        _number("document", documents),
        *(_number(end, concepts) for end in _ENDS),
        *("predicate", "sign", "negated", "hedged", "sentence"),
        pl.col("confidence").fill_null(_UNSCORED),
    )
    cells = mentions.select(_cell("concept")).to_series().implode()
    return (
        claims.drop_nulls(["document", *_ENDS])
        .with_columns(mentioned=pl.all_horizontal(_cell(end).is_in(cells) for end in _ENDS))
        .filter(pl.col("mentioned") | pl.col("negated"))
        .sort("document", *_ENDS)
        .collect()
    )


def _cell(concept: str) -> pl.Expr:
    return pl.col("document").cast(pl.Int64) * 2**32 + pl.col(concept)


def _kin(snapshot: Snapshot, concepts: pl.DataFrame) -> pl.DataFrame:
    held: dict[str, list[str]] = dict(concepts.select("id", "parents").rows())

    @cache
    def parents(id: str) -> list[str]:
        if id in held:
            return held[id]
        absent = snapshot.lexicon.concept(id)
        return list(absent.parents) if absent else []

    rows = []
    for number, id in enumerate(held):
        seen, level, distance = {id}, {id}, 0
        while level:
            rows += [(number, ancestor, distance) for ancestor in sorted(level)]
            level = {parent for child in level for parent in parents(child)} - seen
            seen |= level
            distance += 1
    columns = {"concept": pl.Int32, "ancestor": pl.String, "distance": pl.Int32}
    return pl.DataFrame(rows, columns, orient="row")


def _number(column: str, table: pl.DataFrame) -> pl.Expr:
    """An id as its row in the table, or null."""
    return pl.col(column).cast(pl.Enum(table["id"]), strict=False).to_physical().cast(pl.Int32)


def _mapped(rows: pl.DataFrame, numbers: Integers, *columns: str) -> pl.DataFrame:
    return rows.with_columns(
        pl.Series(column, numbers[rows[column].to_numpy()], pl.Int32) for column in columns
    )
