"""Why the learned ranker likes a target: the features whose loss would cost it most."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy import sparse

from kg.discovery.arrays import Floats, Integers, greatest, refilled, row, rows_of
from kg.discovery.features import FEATURES, GROUPS, features
from kg.discovery.model import Network
from kg.discovery.outlook import Outlook

_MOST = 3
# A reason multiplies the score by e to this power, at least.
_LEAST = 0.1
_STUDIED = 10  # documents
# The least likeness in the vocabulary, or cosine of vectors, that a reader would take as close.
_CLOSE = 0.3
_SEARCHED = 1000  # of the start's neighbours, for a target's relatives


class Reasons:
    def __init__(self, network: Network, outlook: Outlook) -> None:
        self._network, self._features = network, features(outlook)
        self._literature = literature = outlook.literature
        self._start, self._shared = literature.concept(outlook.start)["name"], outlook.shared
        # Most concepts are in one document, and beside those any target would only be well studied.
        weights = (literature.frequency * outlook.unmet)[: len(self._features)].astype(np.float32)
        self._usual = weights @ self._features / max(weights.sum(), 1)

        hierarchy = literature.hierarchy
        self._kinds = hierarchy.below(outlook.start)
        close = np.flatnonzero(hierarchy.likeness(outlook.start) >= _CLOSE)
        self._relatives = np.setdiff1d(close, [outlook.start, *self._kinds])
        met = outlook.first.at(literature.linked[outlook.first.target])
        self._neighbours = np.sort(met.target[greatest(met.shared, _SEARCHED)])

    def of(self, targets: Integers) -> Iterator[list[str]]:
        """Each group of features in turn is replaced by that of the usual target."""
        own = self._features[targets]
        without = (
            np.where(np.isin(FEATURES, group), self._usual, own) for group in GROUPS.values()
        )
        losses = (self._network(own) - np.array([self._network(rows) for rows in without])).T
        for target, loss, kin in zip(targets, losses, self._kin(targets), strict=True):
            weighty = sorted(zip(-loss, GROUPS, strict=True))[: int((loss >= _LEAST).sum())]
            # What is known of one kind of the start is hardly new, so the reader is always told.
            groups = ["kinds", *(group for _, group in weighty)]
            yield list(islice(filter(None, (self._say(g, target, kin) for g in groups)), _MOST))

    def _say(self, group: str, target: int, kin: dict[str, str | None]) -> str | None:
        """Nothing, where the graph has no fact that would make the reason true to its reader."""
        start, documents = self._start, self._literature.frequency[target]
        values: Floats = self._features[target]
        value = dict(zip(FEATURES, values.tolist(), strict=True))
        match group:
            case "kinds" if kin[group]:
                return f"it is already linked with {kin[group]}, a kind of {start}"
            case "papers" if value["alike"] > 0:
                return f"its papers resemble those on {start}"
            case "topic" if value["cosine"] >= _CLOSE:
                return f"it keeps the same company as {start}"
            case "bridges" if value["covered"] > 0.3:
                return f"many of its closest neighbours are linked with {start}"
            case "claims" if value["stated"] > 0:
                return "claims link both ends to the same bridges"
            case "target's kin" if kin[group]:
                return f"its relative {kin[group]} is linked with {start}"
            case "start's kin" if kin[group]:
                return f"it is linked with {kin[group]}, a relative of {start}"
            case "recency" if value["trend"] > 0:
                return "interest in it is growing"
            case "study" if documents >= _STUDIED:
                return f"it is well studied ({documents:,} documents)"
        return None

    def _kin(self, targets: Integers) -> Iterator[dict[str, str | None]]:
        """For each target, the concept to name in each of the reasons that need one."""
        held_by, ancestry = self._literature.held_by, self._literature.hierarchy.ancestry
        mentions = held_by[targets].T.tocsr()
        likeness = ancestry[self._neighbours] @ ancestry[targets].T
        linked = (likeness.data >= _CLOSE) * self._shared[self._neighbours][rows_of(likeness)]
        weights = {
            "kinds": (self._kinds, held_by[self._kinds] @ mentions),
            "start's kin": (self._relatives, held_by[self._relatives] @ mentions),
            "target's kin": (self._neighbours, refilled(likeness, linked * likeness.data)),
        }
        names = [self._heaviest(targets, *each) for each in weights.values()]
        return (dict(zip(weights, each, strict=True)) for each in zip(*names, strict=True))

    def _heaviest(
        self, targets: Integers, concepts: Integers, weights: sparse.csr_array
    ) -> Iterator[str | None]:
        """The `weights` are of concepts by targets. None stands for itself."""
        by_target = weights.T.tocsr()
        for place, target in enumerate(targets):
            others = concepts[row(by_target, place)]
            weight = by_target.data[slice(*by_target.indptr[place : place + 2])] * (
                others != target
            )
            yield (
                self._literature.concept(others[weight.argmax()])["name"] if weight.any() else None
            )
