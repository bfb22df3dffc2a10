"""From a snapshot's rows, which name documents and concepts by id, to a corpus."""

from dataclasses import replace

import numpy as np
import polars as pl

from kg.discovery.arrays import matrix, rows_of
from kg.discovery.corpus import ENDS, Corpus, cells
from kg.stores import projection
from kg.vocabulary import Lexicon
from kg.workspace import Snapshot

_REVIEW = "(?i)review|meta-analysis"
_TRIAL = "(?i)(clinical|controlled) trial"
# The confidence of an imported claim that brings none.
_UNSCORED = 0.7


def coded(snapshot: Snapshot) -> Corpus:
    documents, concepts = _documents(snapshot), snapshot.outline
    codes = pl.Enum(documents["id"]), pl.Enum(concepts["id"])
    mentions = _mentions(snapshot.mentions, *codes)
    claims = _claims(snapshot.claims, mentions, *codes)
    nodes, kin = _kin(concepts, snapshot.lexicon)
    return Corpus(documents, concepts.drop("parents"), mentions, claims, nodes, kin).compact()


def relinked(extracted: Corpus, snapshot: Snapshot) -> Corpus:
    """What `coded` gives. Only the rows of concepts that lost or gained mentions are read again."""
    ids = extracted.concepts["id"]
    if not snapshot.moves["target"].is_in(ids.implode()).all():
        return coded(snapshot)
    moved = pl.concat(snapshot.moves.select("concept", "target")).drop_nulls().unique().implode()
    numbers = ids.is_in(moved).arg_true().cast(pl.Int32).implode()
    codes = pl.Enum(extracted.documents["id"]), pl.Enum(ids)

    def touches(concepts: pl.Series, *columns: str) -> pl.Expr:
        return pl.any_horizontal(pl.col(columns).is_in(concepts))

    afresh = _mentions(snapshot.mentions.filter(touches(moved, "concept")), *codes)
    mentions = pl.concat([extracted.mentions.filter(~touches(numbers, "concept")), afresh])
    afresh = _claims(snapshot.claims.filter(touches(moved, *ENDS)), mentions, *codes)
    claims = pl.concat([extracted.claims.filter(~touches(numbers, *ENDS)), afresh])
    return replace(extracted, mentions=mentions, claims=claims).compact()


def _documents(snapshot: Snapshot) -> pl.DataFrame:
    kinds = pl.col("publication_types").list.join(";").fill_null("")
    registered = (pl.col("layer") == "trials") | pl.col("status").is_not_null()
    review, trial = kinds.str.contains(_REVIEW), registered | kinds.str.contains(_TRIAL)
    witnesses = snapshot.documents.filter(~pl.col("retracted"))
    return witnesses.select("id", "year", "layer", review=review, trial=trial).sort("id").collect()


def _mentions(rows: pl.LazyFrame, documents: pl.Enum, concepts: pl.Enum) -> pl.DataFrame:
    return (
        rows.filter(~pl.col("negated"))
        .select(
            _number("document", documents),
            _number("concept", concepts),
            *("sentence", "start", "end"),
            listed=pl.col("role").is_in(["condition", "intervention"]),
        )
        .collect()
        .drop_nulls(["document", "concept"])
    )


def _claims(
    rows: pl.LazyFrame, mentions: pl.DataFrame, documents: pl.Enum, concepts: pl.Enum
) -> pl.DataFrame:
    claims = (
        rows.select(
            _number("document", documents),
            *(_number(end, concepts) for end in ENDS),
            *("id", "predicate", "sign", "negated", "hedged"),
            pl.col("confidence").fill_null(_UNSCORED),
        )
        .collect()
        .filter(pl.col("document").is_not_null(), pl.col("subject") != pl.col("object"))
    )
    held = np.append(cells(mentions["document"], mentions["concept"]), np.iinfo(np.int64).max)
    held.sort()
    ends = (cells(claims["document"], claims[end]) for end in ENDS)
    mentioned = np.logical_and(*(held[held.searchsorted(end)] == end for end in ends))
    return claims.with_columns(mentioned=mentioned).filter(pl.col("mentioned") | pl.col("negated"))


def _kin(concepts: pl.DataFrame, lexicon: Lexicon) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The nodes, and each concept's among them, found a level at a time."""
    links = projection.parents(concepts, concepts["id"].to_list(), lexicon)
    ids = pl.concat([concepts["id"], links["parent"]]).unique().sort()
    nodes, size = pl.Enum(ids), len(ids)
    children, parents = links.select(_number("id", nodes), _number("parent", nodes))
    upwards = matrix(children, parents, (size, size))
    own = concepts.select(_number("id", nodes))["id"]
    seen = level = matrix(np.arange(len(own)), own, (len(own), size)).astype(bool)
    levels = [level]
    while (level := (level @ upwards).astype(bool) > seen).nnz:
        seen = seen + level
        levels.append(level)
    kin = {
        "concept": np.concatenate([rows_of(level) for level in levels]),
        "node": np.concatenate([level.indices for level in levels]),
        "distance": np.repeat(range(len(levels)), [level.nnz for level in levels]),
    }
    return ids.to_frame(), pl.DataFrame(kin).cast(pl.Int32)


def _number(column: str, ids: pl.Enum) -> pl.Expr:
    """An id as its place among these, or null."""
    return pl.col(column).cast(ids, strict=False).to_physical().cast(pl.Int32)
