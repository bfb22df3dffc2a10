"""What the learned ranker knows of a literature's concepts and documents, whatever the start."""

import numpy as np

from kg.discovery.arrays import Floats, Integers, flags, kept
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
# That A will be studied in nude mice or in women is easy to foresee, and no hypothesis.
_VERTEBRATES, _IF_SUBJECT = "MESH:D014714", 0.3
_RIDGE = 0.002
_BATCH = 50_000  # documents whose vectors are in memory at once


class Traits:
    def __init__(self, literature: Literature) -> None:
        held_by, recency = literature.held_by, literature.recency
        self.count: Floats = literature.frequency.astype(np.float32)
        self.recent: Floats = held_by @ recency
        self.rarity: Floats = np.log((literature.documents.height + 1) / self.count)
        self.types: Integers = literature.concepts["type"].rank("dense").to_numpy()
        self.kinds = {kind: literature.of_type(types) for kind, types in KINDS.items()}
        # NumPy would widen these at every look-up.
        self.neighbours: Integers = literature.closest.indices.astype(np.intp)
        self.closeness: Floats = literature.closest.sum(axis=1) + 0.05
        # Of each document.
        self.length: Floats = np.diff(literature.holds.indptr).astype(np.float32)
        self.magnitude: Floats = np.sqrt(literature.salience.power(2) @ self.rarity**2 + 1)
        self._embed(literature)

        subjects = flags(literature.size, literature.corpus.below(_VERTEBRATES))
        subjects |= literature.of_type(("population",))
        # What is left of a target's score. Foresight alone would favour the dull.
        self.interest: Floats = np.sqrt(literature.specificity) * np.where(subjects, _IF_SUBJECT, 1)

        ancestry, above = literature.hierarchy.ancestry, literature.hierarchy.above
        self.family: Floats = ancestry @ (ancestry.T @ self.count)
        self.features = {
            "documents": np.log(self.count),
            "share": -self.rarity,
            "degree": np.log((literature.degree + 1) / self.count),
            "closeness": np.log(self.closeness),
            "crowding": np.log(held_by @ self.length / self.count / self.length.mean()),
            "trend": np.log(self.recent / self.count),
            "latest": np.log(held_by @ recency**3 / np.mean(recency**3) + 0.1),
            "family trend": np.log((ancestry @ (ancestry.T @ self.recent) + 1) / (self.family + 1)),
            "specificity": literature.specificity,
            "prominence": literature.prominence,
            "descendants": np.log1p(above.sum(axis=0)),
            "ancestors": np.log1p(above.sum(axis=1)),
            **self.kinds,
        }

    def _embed(self, literature: Literature) -> None:
        """A document's vector is the sum of its concepts'. Only their statistics are kept."""
        total = literature.documents.height
        weighted = literature.vectors * self.rarity[:, None]
        norms, sums, products = [], [], []
        for first in range(0, total, _BATCH):
            vectors = literature.salience[first : first + _BATCH] @ weighted
            norms.append(np.linalg.norm(vectors, axis=1) + 1e-6)
            vectors /= norms[-1][:, None]
            sums.append(vectors.sum(axis=0))
            products.append(vectors.T @ vectors)
        self.norm: Floats = np.concatenate(norms)
        self.centre: Floats = np.sum(sums, axis=0) / total
        spread = np.sum(products, axis=0) / total - np.outer(self.centre, self.centre)
        self.whitening = np.linalg.inv(spread + _RIDGE * np.eye(len(spread))).astype(np.float32)


traits_of = kept(Traits)
