"""Why the learned ranker likes a target: the features whose loss would cost it most."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from kg.discovery.arrays import Floats, Integers
from kg.discovery.features import FEATURES, GROUPS, features
from kg.discovery.model import Network
from kg.discovery.outlook import Outlook

_MOST = 3
# A reason multiplies the score by e to this power, at least.
_LEAST = 0.1
_STUDIED = 10  # documents


class Reasons:
    def __init__(self, network: Network, outlook: Outlook) -> None:
        self._network, self._features = network, features(outlook)
        self._literature = literature = outlook.literature
        start = literature.concept(outlook.start)
        self._start, self._shared = start["name"], outlook.spread(outlook.first.shared)
        below = literature.corpus.below(start["id"])
        self._kinds = below[below != outlook.start]
        self._relatives = np.setdiff1d(literature.hierarchy.near(outlook.start), below)

    def of(self, targets: Integers) -> Iterator[list[str]]:
        """Each group of features in turn is replaced by the average concept's."""
        own, usual = self._features[targets], self._features.mean(axis=0)
        without = (np.where(np.isin(FEATURES, names), usual, own) for names in GROUPS.values())
        losses = (self._network(own) - np.array([self._network(rows) for rows in without])).T
        meetings = self._literature.held_by[targets] @ self._literature.holds
        for place, (target, loss) in enumerate(zip(targets.tolist(), losses, strict=True)):
            cells = slice(*meetings.indptr[place : place + 2])
            met = np.zeros(self._literature.size, np.float32)
            met[meetings.indices[cells]] = meetings.data[cells]
            weighty = sorted(zip(-loss, GROUPS, strict=True))[: int((loss >= _LEAST).sum())]
            # What is known of one kind of the start is hardly new, whatever that adds to its score.
            groups = ["kinds", *(group for _, group in weighty)]
            yield list(islice(filter(None, (self._say(g, target, met) for g in groups)), _MOST))

    def _say(self, group: str, target: int, met: Floats) -> str | None:
        """Nothing, where the graph has no fact that would make the reason true to its reader."""
        start, documents = self._start, self._literature.frequency[target]
        value = dict(zip(FEATURES, self._features[target], strict=True))
        near = self._literature.hierarchy.near
        match group:
            case "kinds" if kind := self._most_met(self._kinds, met):
                return f"it is already linked with {kind}, a kind of {start}"
            case "papers" if value["alike"] > 0:
                return f"its papers resemble those on {start}"
            case "topic" if value["topic"] > 0:
                return f"it keeps the same company as {start}"
            case "bridges" if value["covered"] > 0.3:
                return f"many of its closest neighbours are linked with {start}"
            case "claims" if value["stated"] > 0:
                return "claims link both ends to the same bridges"
            case "target's kin" if kin := self._most_met(near(target), self._shared):
                return f"its relative {kin} is linked with {start}"
            case "start's kin" if kin := self._most_met(self._relatives, met):
                return f"it is linked with {kin}, a relative of {start}"
            case "recency" if value["trend"] > 0:
                return "interest in it is growing"
            case "type" if value["type lift"] > 0:
                return f"{start} is often linked with concepts of its type"
            case "study" if documents >= _STUDIED:
                return f"it is well studied ({documents:,} documents)"
        return None

    def _most_met(self, concepts: Integers, met: Floats) -> str | None:
        if not met[concepts].any():
            return None
        return self._literature.concept(concepts[met[concepts].argmax()])["name"]
