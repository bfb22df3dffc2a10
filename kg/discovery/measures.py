"""What the learned ranker knows of a step and of a bridge. Each measure lies in (0, 1]."""

import numpy as np

from kg.discovery.arrays import Floats, kept, values_at
from kg.discovery.links import Links
from kg.discovery.literature import Literature, Pairs


def of_steps(links: Links, pairs: Pairs) -> dict[str, Floats]:
    """The pairs should have few sources."""
    literature, shared = links.literature, pairs.shared
    sources, rows = np.unique(pairs.source, return_inverse=True)
    naming, names = literature.sentences
    focus, near, stated, signed, kin = (
        values_at(cells, rows, pairs.target)
        for cells in (
            literature.salient_in[sources] @ literature.salience,
            naming[sources] @ names,
            links.edges.stated[sources],
            links.edges.signed[sources],
            literature.hierarchy.lineage[sources],
        )
    )
    both = (
        literature.frequency[pairs.source].astype(np.float32) * literature.frequency[pairs.target]
    )
    return {
        "overlap": shared / np.sqrt(both),
        "surprise": shared / (shared + both / literature.documents.height),
        "repeated": shared / (shared + 2),
        "focus": np.minimum(focus / shared, 1),
        "near": (np.minimum(near, shared) + 0.5) / (shared + 0.5),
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
        "no setting": 1 - 0.9 * literature.is_setting,
        "linked": (literature.linked + 1) / 2,
        "established": counts / (counts + 5),
        "recent": (literature.held_by @ literature.recency) / counts / literature.recency.max(),
    }
