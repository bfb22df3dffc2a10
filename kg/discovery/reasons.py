"""Why the learned ranker likes a target: the features whose loss would cost it most."""

from functools import lru_cache, partial

import numpy as np

from kg.discovery.arrays import Integers, row
from kg.discovery.features import FEATURES, GROUPS, features
from kg.discovery.literature import Literature
from kg.discovery.model import Network
from kg.discovery.outlook import Outlook

_MOST = 3
# A reason multiplies the score by e to this power, at least.
_LEAST = 0.1
_STUDIED = 10  # documents


class Reasons:
    def __init__(self, network: Network, outlook: Outlook) -> None:
        self._network, self._outlook, self._features = network, outlook, features(outlook)
        self._literature = outlook.literature
        self._start = self._name(outlook.start)
        below = self._literature.corpus.below(self._literature.concept(outlook.start)["id"])
        self._kinds = below[below != outlook.start]
        self._relatives = np.setdiff1d(self._literature.hierarchy.near(outlook.start), below)
        self._meetings = lru_cache(2)(partial(_meetings, self._literature))

    def of(self, targets: Integers) -> list[list[str]]:
        """Each group of features in turn is replaced by the average concept's."""
        own, usual = self._features[targets], self._features.mean(axis=0)
        without = (np.where(np.isin(FEATURES, names), usual, own) for names in GROUPS.values())
        losses = (self._network(own) - np.array([self._network(rows) for rows in without])).T
        groups = list(GROUPS)
        found = []
        for target, loss in zip(targets.tolist(), losses, strict=True):
            said = self._warning(target)
            for group in np.argsort(-loss, kind="stable"):
                if len(said) < _MOST and loss[group] >= _LEAST:
                    said += self._words(groups[group], target)
            found.append(said)
        return found

    def _warning(self, target: int) -> list[str]:
        """What is known of one kind of the start is hardly new, and that is why it scores well."""
        if (kind := self._most_met(self._kinds, target)) is None:
            return []
        return [f"it is already linked with {kind}, a kind of {self._start}"]

    def _words(self, group: str, target: int) -> list[str]:
        """Nothing, where the graph has no fact that would make the reason true to its reader."""
        literature, start, near = self._literature, self._start, self._literature.hierarchy.near
        value = dict(zip(FEATURES, self._features[target], strict=True))
        match group:
            case "papers" if value["alike"] > 0:
                return [f"its papers resemble those on {start}"]
            case "topic" if value["topic"] > 0:
                return [f"it keeps the same company as {start}"]
            case "bridges" if value["covered"] > 0.3:
                return [f"many of its closest neighbours are linked with {start}"]
            case "claims" if value["stated"] > 0:
                return ["claims link both ends to the same bridges"]
            case "target's kin" if kin := self._most_met(near(target), self._outlook.start):
                return [f"its relative {kin} is linked with {start}"]
            case "start's kin" if kin := self._most_met(self._relatives, target):
                return [f"it is linked with {kin}, a relative of {start}"]
            case "recency" if value["trend"] > 0:
                return ["interest in it is growing"]
            case "type" if value["type lift"] > 0:
                return [f"{start} is often linked with concepts of its type"]
            case "study" if literature.frequency[target] >= _STUDIED:
                return [f"it is well studied ({literature.frequency[target]:,} documents)"]
        return []

    def _most_met(self, concepts: Integers, other: int) -> str | None:
        """The name of the one that shares most documents with another, if any shares one."""
        shared = self._meetings(other)[concepts] if len(concepts) else concepts
        return self._name(concepts[shared.argmax()]) if shared.any() else None

    def _name(self, concept: int) -> str:
        return self._literature.concept(concept)["name"]


def _meetings(literature: Literature, concept: int) -> Integers:
    met = literature.holds[row(literature.held_by, concept)].indices
    return np.bincount(met, minlength=literature.size)
