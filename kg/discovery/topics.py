"""What documents are about, as vectors, and what each concept's documents have in common."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kg.discovery.arrays import Floats, Integers

_RIDGE = 0.002
_BATCH = 50_000  # documents whose vectors are in memory at once
_USUAL_COHERENCE = 0.15


@dataclass(frozen=True)
class Topics:
    """A document's vector is the weighted sum of its concepts', from their `centre`."""

    centre: Floats
    # The length of each document's vector, and the inverse of their covariance as unit vectors.
    norms: Floats
    whitening: Floats
    # For each concept, the sum of those of its documents: its direction, and its squared length.
    centroids: Floats
    squares: Floats

    @classmethod
    def of(cls, salience: sparse.csr_array, vectors: Floats, rarity: Floats) -> "Topics":
        mass = salience.sum(axis=0) * rarity
        centre = mass @ vectors / mass.sum()
        weighted = (vectors - centre) * rarity[:, None]
        norms, sums, products = [], np.zeros_like(weighted), _RIDGE * np.eye(len(centre))
        for first in range(0, salience.shape[0], _BATCH):
            batch = salience[first : first + _BATCH]
            documents, lengths = directions(batch @ weighted)
            norms.append(lengths)
            sums += batch.sign().T @ documents
            products += documents.T @ documents / salience.shape[0]
        whitening = np.linalg.inv(products).astype(np.float32)
        return cls(centre, np.concatenate(norms), whitening, *centroids(sums))

    def coherence(self, count: Integers) -> Floats:
        """For concepts with this many documents, the mean cosine of two of them."""
        pairs = count * (count - 1.0)
        return np.asarray((self.squares - count + 2 * _USUAL_COHERENCE) / (pairs + 2))


def directions(documents: Floats) -> tuple[Floats, Floats]:
    """The vectors, made unit vectors in place, and the lengths that they had."""
    lengths = np.linalg.norm(documents, axis=1) + 1e-6
    documents /= lengths[:, None]
    return documents, lengths


def centroids(sums: Floats) -> tuple[Floats, Floats]:
    """The same, with squared lengths."""
    squares = np.vecdot(sums, sums)
    sums /= np.sqrt(squares)[:, None] + 1e-6
    return sums, squares
