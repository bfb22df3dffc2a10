"""What the learned ranker knows of a literature's concepts and documents, whatever the start."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from kg.discovery.arrays import Floats, Integers, kept, matrix, refilled, rows_of
from kg.discovery.literature import Literature

# Types that the ranker does not tell apart. Any other is a kind of its own.
KINDS = {
    "genes": ("gene", "variant"),
    "diseases": ("disease",),
    "compounds": ("drug", "metabolite", "chemical"),
    "processes": ("biological_process", "molecular_function"),
    "anatomy": ("cell", "cellular_component", "tissue", "body_part"),
    "organisms": ("species", "population"),
}
_RIDGE = 0.002
_BATCH = 50_000  # documents whose vectors are in memory at once
_USUAL_COHERENCE = 0.15
_STEM = 6  # letters of a word


@dataclass(frozen=True)
class Topics:
    """A document's vector is the weighted sum of its concepts', from their `centre`."""

    centre: Floats
    # The length of each document's vector, and the inverse of their covariance as unit vectors.
    norms: Floats
    whitening: Floats
    # For each concept, the direction of its documents, and the mean cosine of two of them.
    centroids: Floats
    coherence: Floats


class Traits:
    """Only the first `reach` concepts can be targets: those without a vocabulary's id sort late."""

    def __init__(self, literature: Literature) -> None:
        keep, ancestry = literature.keep, literature.hierarchy.ancestry
        self.reach = int(np.flatnonzero(literature.linked).max(initial=0)) + 1
        self.count: Floats = literature.frequency.astype(np.float32)
        self.recent: Floats = literature.held_by @ literature.recency
        self.rarity: Floats = np.log((literature.documents.height + 1) / self.count)
        self.types: Integers = literature.concepts["type"].rank("dense").to_numpy()
        self.closest: sparse.csr_array = literature.closest[: self.reach]
        self.closeness: Floats = self.closest.sum(axis=1) + 0.05
        # Of each document.
        self.magnitude: Floats = keep(
            "lengths", lambda: np.sqrt(literature.salience.power(2) @ self.rarity**2 + 1)
        )
        self.topics = keep.record(Topics, lambda: _topics(literature, self.rarity))
        self.words: sparse.csr_array = keep("words", lambda: _words(literature.concepts["name"]))
        # The documents of each concept's relatives, and of those with names like its own.
        self.family: Floats = pooled(ancestry, self.count)
        self.namesakes: Floats = pooled(self.words, self.count)
        self.features: dict[str, Floats] = keep("traits", lambda: self._features(literature))

    def _features(self, literature: Literature) -> dict[str, Floats]:
        held_by, recency, count = literature.held_by, literature.recency, self.count
        hierarchy, salience = literature.hierarchy, literature.salience
        lengths = np.diff(salience.indptr)
        # A document's topic grows as its concepts do.
        weights = self.rarity * (count > 1)
        growth = salience @ (np.log((self.recent + 3) / (count + 3)) * weights)
        values = {
            "documents": np.log(count),
            "share": -self.rarity,
            "degree": np.log((literature.degree + 1) / count),
            "crowding": np.log(held_by @ lengths / count / lengths.mean()),
            "trend": np.log(self.recent / count),
            "latest": np.log(held_by @ recency**3 / np.mean(recency**3) + 0.1),
            "family trend": np.log(
                (pooled(hierarchy.ancestry, self.recent) + 1) / (self.family + 1)
            ),
            "topic trend": held_by @ (growth / (salience @ weights + 1)) / count,
            "specificity": literature.specificity,
            "prominence": literature.prominence,
            "coherence": self.topics.coherence,
            "ancestors": np.log1p(hierarchy.above.sum(axis=1)),
            **{kind: literature.of_type(types) for kind, types in KINDS.items()},
        }
        return {name: each[: self.reach].astype(np.float32) for name, each in values.items()}


traits_of = kept(Traits)


def pooled(profiles: sparse.csr_array, values: Floats) -> Floats:
    """For each concept, the sum of all values, each as far as its concept's profile is alike."""
    return np.asarray(profiles @ (profiles.T @ values))


def _topics(literature: Literature, rarity: Floats) -> Topics:
    salience, vectors, count = literature.salience, literature.vectors, literature.frequency
    mass = salience.sum(axis=0) * rarity
    centre = mass @ vectors / mass.sum()
    weighted = (vectors - centre) * rarity[:, None]
    norms, sums, products = [], np.zeros_like(weighted), _RIDGE * np.eye(len(centre))
    for first in range(0, salience.shape[0], _BATCH):
        batch = slice(first, first + _BATCH)
        documents = salience[batch] @ weighted
        norms.append(np.linalg.norm(documents, axis=1) + 1e-6)
        documents /= norms[-1][:, None]
        sums += literature.holds[batch].T @ documents
        products += documents.T @ documents / salience.shape[0]
    squares = np.vecdot(sums, sums)
    coherence = (squares - count + 2 * _USUAL_COHERENCE) / (count * (count - 1.0) + 2)
    sums /= np.sqrt(squares)[:, None] + 1e-6
    whitening = np.linalg.inv(products).astype(np.float32)
    return Topics(centre, np.concatenate(norms), whitening, sums, coherence)


def _words(names: pl.Series) -> sparse.csr_array:
    """Unit vectors of the words in each name, in which rare ones weigh most."""
    words = names.str.to_lowercase().str.extract_all("[a-z]{3,}").to_frame("word").with_row_index()
    stem = pl.col("word").str.head(_STEM).rank("dense") - 1
    concept, word = words.explode("word").drop_nulls().select("index", stem)
    cells = matrix(concept, word, (len(names), word.n_unique()))
    weights = np.log((len(names) + 1) / np.bincount(cells.indices))[cells.indices]
    rows = rows_of(cells)
    return refilled(cells, weights / np.sqrt(np.bincount(rows, weights**2))[rows])
