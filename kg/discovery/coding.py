"""From a snapshot's rows, which name documents and concepts by id, to a corpus."""

from dataclasses import replace

import numpy as np
import polars as pl

from kg.discovery.arrays import Integers, matrix, rows_of
from kg.discovery.corpus import ENDS, Corpus, cells, mapped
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
    """What `coded` gives. Only the rows of the corrected documents are read again."""
    targets, held = snapshot.moves["target"].implode(), extracted.concepts["id"].implode()
    gained = snapshot.outline.filter(pl.col("id").is_in(targets)).filter(~pl.col("id").is_in(held))
    corpus = _gaining(extracted, gained, snapshot.lexicon) if gained.height else extracted
    corrected, ids = snapshot.moves["document"].unique(), corpus.documents["id"]
    is_corrected = pl.col("document").is_in(corrected.to_list())
    is_stale = pl.col("document").is_in(ids.is_in(corrected.implode()).arg_true().to_list())
    codes = pl.Enum(ids), pl.Enum(corpus.concepts["id"])

    mentions = _mentions(snapshot.mentions.filter(is_corrected), *codes)
    if gained.height:  # Other documents may have denied something of such a concept.
        is_corrected |= pl.any_horizontal(pl.col(ENDS).is_in(gained["id"].to_list()))
    claims = _claims(snapshot.claims.filter(is_corrected), mentions, *codes)
    return replace(
        corpus,
        mentions=pl.concat([corpus.mentions.filter(~is_stale), mentions]),
        claims=pl.concat([corpus.claims.filter(~is_stale), claims]),
    ).compact()


def _gaining(corpus: Corpus, gained: pl.DataFrame, lexicon: Lexicon) -> Corpus:
    """With more concepts, which nothing mentions yet."""
    concepts = corpus.concepts.merge_sorted(gained.drop("parents"), "id")
    nodes, kin = _kin(gained, lexicon)
    every = corpus.nodes.merge_sorted(nodes, "id").unique(maintain_order=True)

    def numbers(some: pl.DataFrame, among: pl.DataFrame) -> Integers:
        return among["id"].is_in(some["id"].implode()).arg_true().to_numpy()

    old = numbers(corpus.concepts, concepts)
    old_kin = mapped(mapped(corpus.kin, old, "concept"), numbers(corpus.nodes, every), "node")
    new_kin = mapped(
        mapped(kin, numbers(gained, concepts), "concept"), numbers(nodes, every), "node"
    )
    mentions, claims = mapped(corpus.mentions, old, "concept"), mapped(corpus.claims, old, *ENDS)
    return Corpus(
        corpus.documents, concepts, mentions, claims, every, pl.concat([old_kin, new_kin])
    )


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
