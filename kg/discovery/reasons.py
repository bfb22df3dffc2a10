"""Why the learned ranker likes a target: the features whose loss would cost it most."""

import numpy as np

from kg.discovery.arrays import Floats, Integers, row
from kg.discovery.features import FEATURES, GROUPS, features
from kg.discovery.model import Network
from kg.discovery.outlook import Outlook

_MOST = 3
# A reason multiplies the score by e to this power, at least.
_LEAST = 0.1


class Reasons:
    def __init__(self, network: Network, outlook: Outlook) -> None:
        self._network, self._outlook, self._features = network, outlook, features(outlook)
        self._literature = outlook.literature
        self._start = self._name(outlook.start)
        self._shared = outlook.spread(outlook.first.shared)

    def of(self, targets: Integers) -> list[list[str]]:
        """Each group of features in turn is replaced by the average concept's."""
        own, usual = self._features[targets], self._features.mean(axis=0)
        without = (np.where(np.isin(FEATURES, names), usual, own) for names in GROUPS.values())
        losses = (self._network(own) - np.array([self._network(rows) for rows in without])).T
        groups = list(GROUPS)
        found = []
        for target, loss in zip(targets.tolist(), losses, strict=True):
            said: list[str] = []
            for group in np.argsort(-loss, kind="stable"):
                if len(said) < _MOST and loss[group] >= _LEAST:
                    said += self._words(groups[group], target)
            found.append(said)
        return found

    def _words(self, group: str, target: int) -> list[str]:
        """Nothing, where the graph has no fact that would make the reason true to its reader."""
        literature, start = self._literature, self._start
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
            case "target's kin" if (kin := self._kin(target, self._shared)) is not None:
                return [f"its relative {self._name(kin)} is linked with {start}"]
            case "start's kin" if (kin := self._start_kin(target)) is not None:
                return [f"it is linked with {self._name(kin)}, a relative of {start}"]
            case "recency" if value["trend"] > 0:
                return ["interest in it is growing"]
            case "type" if value["type lift"] > 0:
                return [f"{start} is often linked with concepts of its type"]
            case "study" if literature.frequency[target] > 2:
                return [f"it is in {literature.frequency[target]:,} documents"]
            case "specificity" if value["specificity"] > 0.5:
                return ["it is specific"]
        return []

    def _start_kin(self, target: int) -> int | None:
        met = self._literature.holds[row(self._literature.held_by, target)].indices
        return self._kin(self._outlook.start, np.bincount(met, minlength=self._literature.size))

    def _kin(self, concept: int, shared: Floats | Integers) -> int | None:
        """The sibling, parent or child of a concept that shares most documents with another."""
        near = self._literature.hierarchy.near(concept)
        return int(near[shared[near].argmax()]) if shared[near].any() else None

    def _name(self, concept: int) -> str:
        return self._literature.concept(concept)["name"]
