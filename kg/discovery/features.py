"""What the learned ranker knows of a start and each target.

Each feature costs a product or two of a sparse matrix and a vector. None lists the paths, which
for a hub are most of the graph.
"""

import numpy as np

from kg.discovery.arrays import Flags, Floats, greatest, kept, refilled
from kg.discovery.outlook import Outlook
from kg.discovery.traits import KINDS, traits_of

# The features, by the reason that they give for a hypothesis.
GROUPS = {
    "papers": (
        *("alike", "telltale", "very telltale", "odds", "sentences", "second hand"),
        *("alike mass", "telltale mass"),
    ),
    "topic": ("topic", "contrast", "lookalikes", "cosine", "neighbours' cosine"),
    "bridges": ("lesser cosine", "lesser jaccard", "pointed at", "covered", "mutual information"),
    "claims": ("stated", "signed"),
    "target's kin": ("family mass", "family lift", "siblings", "parents", "children", "likeness"),
    "start's kin": ("relatives", "relatives' mass"),
    "recency": ("trend", "family trend"),
    "type": ("same type", "type lift", *KINDS),
    "study": ("expected", "documents", "share", "latest", "degree", "closeness", "crowding"),
    "specificity": ("specificity", "prominence", "descendants", "ancestors"),
}
FEATURES = tuple(name for names in GROUPS.values() for name in names)

_LEADERS = 50  # targets against which a sum is measured
_MOST_DEVIATIONS = 6


@kept
def features(outlook: Outlook) -> Floats:
    """A row for each concept, and a column for each of the FEATURES."""
    start = _Start(outlook)
    values = (
        start.traits.features
        | start.through_documents()
        | start.through_bridges()
        | start.through_hierarchy()
        | start.as_a_pair()
    )
    return np.array([values[name] for name in FEATURES], np.float32).T


class _Start:
    """The start's tie to each bridge that the question allows, measured in several ways."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.literature, self.number = outlook, outlook.literature, outlook.start
        literature, start = self.literature, self.number
        self.traits = traits_of(literature)
        self.own = literature.salient_in[[start]]
        self.shared = outlook.spread(outlook.first.shared)
        self.rivals = np.flatnonzero(outlook.unmet)
        self.is_bridge = np.sign(self.shared)
        focus = (self.own @ literature.salience).toarray()[0] * self.is_bridge
        self.cosine = focus / literature.magnitude / literature.magnitude[start]
        self.chance = self.traits.count[start] / literature.documents.height
        self.information = np.log((self.shared + 0.5) / (self.traits.count * self.chance + 0.5))
        self.information[start] = 0
        self.likeness = literature.hierarchy.likeness(start)
        self.likeness[start] = 0
        self.relatedness = literature.vectors @ literature.vectors[start]

    def through_documents(self) -> dict[str, Floats]:
        """How much of a target's recent literature is such that it might have named the start."""
        literature, traits = self.literature, self.traits
        likelihoods = self._likelihoods()
        weights = np.array(list(likelihoods.values()), np.float32) * literature.recency
        weights[:, self.own.indices] = 0
        weights /= weights.mean(axis=1, keepdims=True) + 1e-12
        sums = dict(zip(likelihoods, (literature.held_by @ weights.T).T, strict=True))
        return {name: np.log((sums[name] + 0.5) / (traits.recent + 0.5)) for name in sums} | {
            "alike mass": self._relative(sums["alike"]),
            "telltale mass": self._relative(sums["telltale"]),
            "relatives' mass": self._relative(sums["relatives"]),
        }

    def through_bridges(self) -> dict[str, Floats]:
        """Paths through each target's closest neighbours, and through claims."""
        literature, traits, edges = self.literature, self.traits, self.outlook.links.edges
        closest, telling = literature.closest, literature.telling
        jaccard = self.shared / (traits.count + traits.count[self.number] - self.shared)

        def lesser(first: Floats, weights: Floats) -> Floats:
            paths = refilled(closest, np.minimum(closest.data, first.take(traits.neighbours)))
            return self._relative(paths @ weights)

        typed = {}
        for name, claims in (("stated", edges.stated), ("signed", edges.signed)):
            first = np.sqrt(claims[[self.number]].toarray()[0]) * self.is_bridge
            typed[name] = self._relative(claims @ (first * telling / traits.count))
        return typed | {
            "lesser cosine": lesser(self.cosine, self.is_bridge),
            "lesser jaccard": lesser(jaccard, telling),
            "pointed at": self._relative(closest.T @ (self.cosine * telling)),
            "covered": closest @ self.is_bridge / traits.closeness,
            "mutual information": closest @ self.information / traits.closeness,
        }

    def through_hierarchy(self) -> dict[str, Floats]:
        """How the target's siblings, parents and children are linked with the start."""
        hierarchy = self.literature.hierarchy
        ancestry, parents, above = hierarchy.ancestry, hierarchy.parents, hierarchy.above
        met = ancestry @ (ancestry.T @ self.shared)
        siblings = parents @ (parents.T @ self.is_bridge / (parents.sum(axis=0) + 1))
        return {
            "family mass": self._relative(ancestry @ (ancestry.T @ self.cosine)),
            "family lift": np.log((met + 0.5) / (self.traits.family * self.chance + 0.5)),
            "siblings": siblings / np.diff(parents.indptr).clip(min=1),
            "parents": self._relative(above @ (self.cosine * self.literature.specificity)),
            "children": self._relative(above.T @ self.cosine),
            "likeness": self.likeness,
        }

    def as_a_pair(self) -> dict[str, Floats | Flags]:
        literature, traits = self.literature, self.traits
        neighbours = (self.cosine * literature.telling) @ literature.vectors
        met, named = (np.bincount(traits.types, n) for n in (self.shared, traits.count))
        recent_share = traits.recent[self.number] / literature.documents.height
        return {
            "cosine": self.relatedness,
            "neighbours' cosine": literature.vectors @ _unit(neighbours),
            "same type": traits.types == traits.types[self.number],
            "type lift": np.log((met + 5) / (named * met.sum() / named.sum() + 5))[traits.types],
            "expected": np.log(traits.recent * recent_share),
        }

    def _likelihoods(self) -> dict[str, Floats]:
        """For each document, several guesses at how likely one like it is to name the start."""
        literature, traits = self.literature, self.traits
        naming, names = literature.sentences
        near = (naming[[self.number]] @ names).toarray()[0] * self.is_bridge
        # The middle of the start's documents among the vectors, and what sets them apart.
        own = self.own.multiply(literature.recency).tocsr()
        summed = (own.multiply(1 / traits.norm).tocsr() @ literature.salience).toarray()[0]
        middle = (summed * traits.rarity) @ literature.vectors / own.sum() - traits.centre
        profiles = [
            self.cosine * traits.rarity,
            near / np.sqrt(traits.count) * traits.rarity,
            self.relatedness.clip(min=0) ** 6 * traits.rarity,
            literature.vectors @ middle * traits.rarity,
            literature.vectors @ (traits.whitening @ middle) * traits.rarity,
            (self.shared / (traits.count + 3)) ** 2,
            self.information,
            self.likeness**2,
        ]
        matches = (literature.salience @ np.array(profiles, np.float32).T).T.copy()
        alike, sentences, lookalikes = matches[:3] / traits.magnitude
        topic, contrast = matches[3:5] / traits.norm
        telltale, odds, relatives = matches[5:]
        # The concepts of similar documents stand in for those of the start's own.
        seeds = (alike / (alike.max() + 1e-12)) ** 3
        wider = (literature.salient_in @ seeds / literature.magnitude) ** 2 * traits.rarity
        wider[self.number] = 0
        return {
            "alike": alike**2,
            "telltale": telltale,
            "very telltale": telltale**2,
            "odds": _sharpened(odds / np.sqrt(traits.length + 1)),
            "sentences": sentences**2,
            "second hand": _sharpened(literature.salience @ wider / traits.magnitude, 0.7),
            "topic": _sharpened(topic),
            "contrast": _sharpened(contrast, 0.8),
            "lookalikes": lookalikes**2,
            "relatives": relatives + 1e-4,
        }

    def _relative(self, sums: Floats) -> Floats:
        """On a logarithmic scale, against the leading targets, so that graphs are comparable."""
        rivals = sums.take(self.rivals)
        lead = rivals[greatest(rivals, _LEADERS)].mean() if len(rivals) else 0
        return np.asarray(np.log(1 + sums * np.float32(30 / (lead + 1e-12))))


def _sharpened(matches: Floats, power: float = 1) -> Floats:
    deviations = (matches - matches.mean()) / (matches.std() + 1e-9)
    return np.asarray(np.exp(power * deviations.clip(max=_MOST_DEVIATIONS)))


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-9))
