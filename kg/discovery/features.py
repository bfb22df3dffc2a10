"""What the learned ranker knows of a start and each target.

Each feature costs a product or two of a sparse matrix and a vector. None lists the paths, which
for a hub are most of the graph.
"""

import numpy as np

from kg.discovery.arrays import Flags, Floats, flags, greatest, kept, refilled, row
from kg.discovery.measures import product_row
from kg.discovery.outlook import Outlook
from kg.discovery.traits import KINDS, pooled, traits_of

# The features, by the reason that they give for a hypothesis.
GROUPS = {
    "papers": (
        *("alike", "telltale", "very telltale", "contrast"),
        *("alike mass", "telltale mass", "missed"),
    ),
    "topic": ("cosine", "centroid"),
    "bridges": ("lesser cosine", "pointed at", "covered", "mutual information"),
    "claims": ("stated", "signed"),
    "target's kin": (
        *("family mass", "family lift", "siblings", "parents", "children"),
        *("name mass", "name lift"),
    ),
    "start's kin": ("relatives", "name"),
    "recency": ("trend", "family trend", "topic trend", "latest"),
    "type": ("same type", *KINDS),
    "study": ("expected", "documents", "share", "degree", "crowding"),
    "specificity": ("specificity", "prominence", "coherence", "ancestors"),
    "start": ("start's documents", "start's coherence"),
}
FEATURES = tuple(name for names in GROUPS.values() for name in names)

_LEADERS = 50  # targets against which a sum is measured
_MOST_DEVIATIONS = 6
# Two literatures that shun each other are what discovery is for. So it counts only this far, as a
# logarithm, against a target that its neighbours and relatives meet the start less than by chance.
_SHUNNED = -1
_LIFTS = ("mutual information", "family lift", "name lift")


@kept
def features(outlook: Outlook) -> Floats:
    """A row for each concept up to the last that can be a target, and a column for each feature."""
    start = _Start(outlook)
    values = (
        start.traits.features
        | start.through_documents()
        | start.through_bridges()
        | start.through_vocabulary()
        | start.as_a_pair()
    )
    values |= {name: values[name].clip(min=_SHUNNED) for name in _LIFTS}
    return np.array([values[name][start.targets] for name in FEATURES], np.float32).T


class _Start:
    """The start's tie to each bridge that the question allows, measured in several ways."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.literature, self.number = outlook, outlook.literature, outlook.start
        literature, start = self.literature, self.number
        self.traits = traits_of(literature)
        self.targets = slice(self.traits.reach)
        self.rivals = np.flatnonzero(outlook.unmet)
        self.shared = outlook.shared
        self.is_bridge = np.sign(self.shared)
        focus = product_row(literature.salient_in, literature.salience, start) * self.is_bridge
        self.cosine = focus / literature.magnitude / literature.magnitude[start]
        self.chance = self.traits.count[start] / literature.documents.height

    def through_documents(self) -> dict[str, Floats]:
        """How much of a target's recent literature is such that it might have named the start."""
        literature, recent = self.literature, self.traits.recent
        others = ~flags(literature.documents.height, row(literature.held_by, self.number))

        def summed(weights: Floats) -> Floats:
            weights = weights * others
            return np.asarray(literature.held_by @ (weights / (weights.mean() + 1e-12)))

        likelihoods = self._likelihoods()
        sums = {name: summed(each * literature.recency) for name, each in likelihoods.items()}
        return {name: self._lift(sums[name], recent) for name in sums} | {
            "alike mass": self._relative(sums["alike"]),
            "telltale mass": self._relative(sums["telltale"]),
            # Two concepts that should have met long ago may have a reason not to.
            "missed": np.log(summed(likelihoods["telltale"]) * self.chance + 0.01),
        }

    def through_bridges(self) -> dict[str, Floats]:
        """Paths through each target's closest neighbours, and through claims."""
        literature, traits, edges = self.literature, self.traits, self.outlook.links.edges
        closest, telling = traits.closest, literature.telling
        lesser = refilled(closest, np.minimum(closest.data, self.cosine.take(closest.indices)))
        information = np.log((self.shared + 0.5) / (traits.count * self.chance + 0.5))
        information[self.number] = 0
        typed = {}
        for name, claims in (("stated", edges.stated), ("signed", edges.signed)):
            first = np.sqrt(claims[[self.number]].toarray()[0]) * self.is_bridge
            typed[name] = self._relative(claims @ (first * telling / traits.count))
        return typed | {
            "lesser cosine": self._relative(lesser @ self.is_bridge),
            "pointed at": self._relative(literature.closest.T @ (self.cosine * telling)),
            "covered": closest @ self.is_bridge / traits.closeness,
            "mutual information": closest @ information / traits.closeness,
        }

    def through_vocabulary(self) -> dict[str, Floats]:
        """How the target's relatives, and those with names like its own, go with the start."""
        hierarchy, traits = self.literature.hierarchy, self.traits
        ancestry, parents, above = hierarchy.ancestry, hierarchy.parents, hierarchy.above
        words, specificity = traits.words, self.literature.specificity
        siblings = parents @ (parents.T @ self.is_bridge / (parents.sum(axis=0) + 1))
        return {
            "family mass": self._relative(pooled(ancestry, self.cosine)),
            "family lift": self._lift(pooled(ancestry, self.shared), traits.family * self.chance),
            "siblings": siblings / np.diff(parents.indptr).clip(min=1),
            "parents": self._relative(above @ (self.cosine * specificity).astype(np.float32)),
            "children": self._relative(above.T @ self.cosine),
            "name": words @ words[[self.number]].toarray()[0],
            "name mass": self._relative(pooled(words, self.cosine)),
            "name lift": self._lift(pooled(words, self.shared), traits.namesakes * self.chance),
        }

    def as_a_pair(self) -> dict[str, Floats | Flags]:
        traits, start, targets = self.traits, self.number, self.targets
        vectors, centroids = self.literature.vectors, traits.topics.centroids
        recent_share = traits.recent[start] / self.literature.documents.height
        return {
            "cosine": vectors[targets] @ vectors[start],
            "centroid": centroids[targets] @ centroids[start],
            "same type": traits.types == traits.types[start],
            "expected": np.log(traits.recent[targets] * recent_share),
            "start's documents": np.full(traits.reach, np.log(traits.count[start])),
            "start's coherence": np.full(traits.reach, traits.coherence[start]),
        }

    def _likelihoods(self) -> dict[str, Floats]:
        """For each document, several guesses at how likely one like it is to name the start."""
        literature, traits, topics = self.literature, self.traits, self.traits.topics
        salience, likeness = literature.salience, literature.hierarchy.likeness(self.number)
        likeness[self.number] = 0
        # What sets the start's documents apart among the vectors.
        apart = topics.whitening @ topics.centroids[self.number]
        contrast = (literature.vectors @ apart - topics.centre @ apart) * traits.rarity
        telltale = salience @ (self.shared / (traits.count + 3)) ** 2
        return {
            "alike": (salience @ (self.cosine * traits.rarity) / traits.magnitude) ** 2,
            "telltale": telltale,
            "very telltale": telltale**2,
            "contrast": _sharpened(salience @ contrast / topics.norms),
            "relatives": salience @ likeness**2 + 1e-4,
        }

    def _lift(self, found: Floats, expected: Floats) -> Floats:
        return np.asarray(np.log((found[self.targets] + 0.5) / (expected[self.targets] + 0.5)))

    def _relative(self, sums: Floats) -> Floats:
        """On a logarithmic scale, against the leading targets, so that graphs are comparable."""
        rivals = sums.take(self.rivals)
        lead = rivals[greatest(rivals, _LEADERS)].mean() if len(rivals) else 0
        return np.asarray(np.log(1 + sums[self.targets] * np.float32(30 / (lead + 1e-12))))


def _sharpened(matches: Floats) -> Floats:
    deviations = (matches - matches.mean()) / (matches.std() + 1e-9)
    return np.asarray(np.exp(0.8 * deviations.clip(max=_MOST_DEVIATIONS)))
