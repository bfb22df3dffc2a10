"""What the learned ranker knows of a literature's concepts and documents, whatever the start."""

import numpy as np
from scipy import sparse

from kg.discovery.arrays import Floats, Integers, kept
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


class Traits:
    """Only the first `reach` concepts can be targets: those without a vocabulary's id sort late."""

    def __init__(self, literature: Literature) -> None:
        keep, ancestry = literature.keep, literature.hierarchy.ancestry
        self.reach = int(np.flatnonzero(literature.linked).max(initial=0)) + 1
        self.count: Floats = literature.frequency.astype(np.float32)
        self.recent: Floats = literature.held_by @ literature.recency
        self.rarity: Floats = literature.rarity
        self.types: Integers = literature.concepts["type"].rank("dense").to_numpy()
        self.closest: sparse.csr_array = literature.closest[: self.reach]
        self.closeness: Floats = self.closest.sum(axis=1) + 0.05
        # Of each document.
        self.magnitude: Floats = keep(
            "lengths", lambda: np.sqrt(literature.salience.power(2) @ self.rarity**2 + 1)
        )
        self.topics, self.words = literature.topics, literature.words
        self.coherence = self.topics.coherence(literature.frequency)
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
            "coherence": self.coherence,
            "ancestors": np.log1p(hierarchy.above.sum(axis=1)),
            **{kind: literature.of_type(types) for kind, types in KINDS.items()},
        }
        return {name: each[: self.reach].astype(np.float32) for name, each in values.items()}


traits_of = kept(Traits)


def pooled(profiles: sparse.csr_array, values: Floats) -> Floats:
    """For each concept, the sum of all values, each as far as its concept's profile is alike."""
    return np.asarray(profiles @ (profiles.T @ values))
