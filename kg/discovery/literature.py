"""The documents before a cut-off, as sparse matrices. Every number in a ranking comes from here."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from kg.ask import scope
from kg.discovery import generality, vectors
from kg.vocabulary import default_lexicon
from kg.workspace import Snapshot

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

_PAIR = ["document", "source", "target"]


class Pairs(NamedTuple):
    """Pairs of concepts, with the number of documents that support each."""

    source: Integers
    target: Integers
    shared: Integers


class Literature:
    """Documents and concepts are numbered in the order of their ids."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.documents = self._table("documents")
        self.concepts = self._table("concepts")
        self._holds = sparse.load_npz(folder / "mentions.npz")
        self._held_by = self._holds.T.tocsr()
        self._denials = self._table("denials")
        size = self.concepts.height
        self._denied = _matrix(self._denials["source"], self._denials["target"], (size, size))
        self._closeness = self._table("closeness")
        self._vectors = np.load(folder / "vectors.npy")
        self.frequency: Integers = np.diff(self._held_by.indptr)
        self.degree: Integers = self.concepts["degree"].to_numpy()

    def number(self, concept: str) -> int | None:
        return self.concepts["id"].index_of(concept)

    def where(self, *conditions: pl.Expr) -> Integers:
        """The numbers of the concepts that meet every condition."""
        return self.concepts.with_row_index().filter(True, *conditions)["index"].to_numpy()

    def pairs(self, sources: Integers, targets: Integers) -> Pairs:
        """Those pairs of a source and another concept among the targets that have support."""
        together = self._held_by[sources] @ self._holds[:, targets]
        shared = (together - self._denied[sources][:, targets]).tocoo()
        source, target = sources[shared.row], targets[shared.col]
        distinct = source != target
        return Pairs(source[distinct], target[distinct], shared.data[distinct])

    def weighted(self, pairs: Pairs) -> Floats:
        """A pair's documents, each counted as 1 if it makes a claim about the two, as 1/2 if it
        has them in one sentence, and otherwise as 1/4."""
        wanted = pl.DataFrame({"key": _key(pairs.source, pairs.target)})
        found = wanted.join(self._closeness, on="key", how="left", maintain_order="left")
        return np.asarray((pairs.shared + found["quarters"].fill_null(0).to_numpy()) / 4)

    def support(self, x: int, y: int) -> Integers:
        """The documents that mention both, less those whose only claims about them are denials."""
        both = np.intersect1d(self._documents_of(x), self._documents_of(y), assume_unique=True)
        return np.setdiff1d(both, self._denials.filter(source=x, target=y)["document"].to_numpy())

    def known_with(self, concept: int) -> Integers:
        """The concepts that share a document with this one, and its ancestors and descendants."""
        kin = self._table("kin").filter(
            (pl.col("concept") == concept) | (pl.col("ancestor") == concept)
        )
        return np.union1d(self._holds[self._documents_of(concept)].indices, kin.to_numpy())

    def relatedness(self, sources: Integers, targets: Integers) -> Floats:
        return vectors.cosines(self._vectors, sources, targets)

    def _documents_of(self, concept: int) -> Integers:
        start, end = self._held_by.indptr[concept : concept + 2]
        return np.asarray(self._held_by.indices[start:end])

    def _table(self, name: str) -> pl.DataFrame:
        return pl.read_parquet(self._folder / f"{name}.parquet", glob=False)


def literature(snapshot: Snapshot, before: int | None) -> Literature:
    """The literature before a year. It is computed once for each state of the graph."""
    name = "literature-5" if before is None else f"literature-5-before-{before}"
    return _open(snapshot.derived(name, lambda folder: _build(snapshot, before, folder)))


_open = lru_cache(maxsize=2)(Literature)


def _build(snapshot: Snapshot, before: int | None, folder: Path) -> None:
    witnesses = scope.witnesses(snapshot, before)
    documents = witnesses.select("id", "year").sort("id").collect()
    places = scope.mentions(snapshot, witnesses).select("document", "concept", "sentence").collect()
    mentions = places.drop("sentence").unique()
    concepts = (
        snapshot.concepts.join(mentions.lazy(), left_on="id", right_on="concept", how="semi")
        .select("id", "type", "parents")
        .sort("id")
        .collect()
    )

    def numbered(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.with_columns(
            pl.col(column)
            .cast(pl.Enum((documents if column == "document" else concepts)["id"]))
            .to_physical()
            .cast(pl.Int32)
            for column in rows.select(pl.col(pl.String)).columns
        )

    cells, kin = numbered(mentions), numbered(_kin(concepts))
    size = concepts.height
    holds = _matrix(cells["document"], cells["concept"], (documents.height, size))
    information = generality.information(
        holds, _matrix(kin["concept"], kin["ancestor"], (size, size))
    )
    claimed = numbered(_claimed(snapshot, mentions))
    denials = claimed.filter("negated")
    together = holds.T.tocsr() @ holds - _matrix(denials["source"], denials["target"], (size, size))
    together.setdiag(0)
    together.eliminate_zeros()
    tables = {
        "documents": documents,
        "concepts": concepts.select(
            "id",
            "type",
            degree=np.diff(together.indptr),
            specificity=generality.variety(concepts["type"], holds) * information,
            prominence=generality.prominence(places),
        ),
        "kin": kin,
        "denials": denials,
        "closeness": _closeness(numbered(places), claimed),
    }
    folder.mkdir()
    for name, table in tables.items():
        table.write_parquet(folder / f"{name}.parquet")
    sparse.save_npz(folder / "mentions.npz", holds, compressed=False)
    np.save(folder / "vectors.npy", vectors.fit(together))


def _matrix(rows: pl.Series, columns: pl.Series, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each row is listed with each column."""
    ones = np.ones(len(rows), np.int32)
    return sparse.csr_array((ones, (rows.to_numpy(), columns.to_numpy())), shape=shape)


def _key(x: Integers, y: Integers) -> Integers:
    """One number for a pair of concepts, in either order."""
    return np.asarray(np.minimum(x, y).astype(np.int64) << 32 | np.maximum(x, y))


def _closeness(places: pl.DataFrame, claimed: pl.DataFrame) -> pl.DataFrame:
    """The quarters that each pair gains from shared sentences and from claims."""
    once = places.unique().lazy()
    near = once.rename({"concept": "source"}).join(
        once.rename({"concept": "target"}), on=["document", "sentence"]
    )
    gains = pl.concat(
        [
            near.select(*_PAIR, quarters=pl.lit(1)),
            claimed.lazy().filter(~pl.col("negated")).select(*_PAIR, quarters=pl.lit(3)),
        ]
    )
    totals = (
        gains.filter(pl.col("source") < pl.col("target"))
        .join(claimed.lazy().filter("negated"), on=_PAIR, how="anti")
        .group_by(_PAIR)
        .agg(pl.max("quarters"))
        .group_by("source", "target")
        .agg(pl.sum("quarters"))
        .collect()
    )
    return totals.select(
        "quarters", key=_key(totals["source"].to_numpy(), totals["target"].to_numpy())
    )


def _claimed(snapshot: Snapshot, mentions: pl.DataFrame) -> pl.DataFrame:
    """The pairs, in both orders, that a document makes claims about, and if all are `negated`."""
    claims = snapshot.claims.filter(pl.col("subject") != pl.col("object"))
    pairs = (
        pl.concat(
            claims.select("document", "negated", source=source, target=target)
            for source, target in (("subject", "object"), ("object", "subject"))
        )
        .group_by(_PAIR)
        .agg(pl.col("negated").all())
        .collect()
    )
    for end in ("source", "target"):
        pairs = pairs.join(mentions.rename({"concept": end}), on=["document", end], how="semi")
    return pairs


def _kin(concepts: pl.DataFrame) -> pl.DataFrame:
    """Each concept with itself, and with each of its ancestors that is among the concepts."""
    present = set(concepts["id"])
    above = lru_cache(maxsize=None)(lambda id: ({id} | default_lexicon().ancestors(id)) & present)
    rows = [
        (id, ancestor)
        for id, parents in concepts.select("id", "parents").iter_rows()
        for ancestor in {id}.union(*map(above, parents))
    ]
    return pl.DataFrame(rows, {"concept": pl.String, "ancestor": pl.String}, orient="row")
