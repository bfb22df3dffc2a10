"""What the learned ranker knows of a step and of a bridge. Each measure lies in (0, 1]."""

import numpy as np
from scipy import sparse

from kg.discovery.arrays import Floats, kept, values_at
from kg.discovery.interest import settings
from kg.discovery.links import Links
from kg.discovery.literature import Literature, Pairs


def of_steps(links: Links, pairs: Pairs) -> dict[str, Floats]:
    """The pairs should have few sources."""
    literature, shared = links.literature, pairs.shared
    sources, rows = np.unique(pairs.source, return_inverse=True)

    def product(first: sparse.csr_array, second: sparse.csr_array) -> Floats:
        if len(sources) == 1:
            return product_row(first, second, sources[0])[pairs.target]
        return values_at(first[sources] @ second, rows, pairs.target)

    stated, signed, kin = (
        values_at(cells[sources], rows, pairs.target)
        for cells in (links.edges.stated, links.edges.signed, literature.hierarchy.lineage)
    )
    both = (
        literature.frequency[pairs.source].astype(np.float32) * literature.frequency[pairs.target]
    )
    return {
        "overlap": shared / np.sqrt(both),
        "surprise": shared / (shared + both / literature.documents.height),
        "repeated": shared / (shared + 2),
        "focus": np.minimum(product(literature.salient_in, literature.salience) / shared, 1),
        "near": (np.minimum(product(*literature.sentences), shared) + 0.5) / (shared + 0.5),
        "stated": (stated + 1) / (stated + 2),
        "signed": (np.sign(signed) + 1) / 2,
        "not kin": 1 - 0.9 * kin,
    }


@kept
def of_bridges(literature: Literature) -> dict[str, Floats]:
    counts = literature.frequency
    return {
        "specific": literature.specificity,
        "prominent": literature.prominence,
        "no setting": 1 - 0.9 * settings(literature),
        "linked": (literature.linked + 1) / 2,
        "established": counts / (counts + 5),
        "recent": (literature.held_by @ literature.recency) / counts / literature.recency.max(),
    }


def product_row(first: sparse.csr_array, second: sparse.csr_array, source: int) -> Floats:
    """One row of a product. For a hub, this is several times as fast as a sparse result."""
    own = first[[source]]
    return np.asarray(own.data @ second[own.indices])
