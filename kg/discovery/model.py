"""The learned ranker: a small network that scores targets, and powers that weigh paths."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np

from kg.discovery import measures
from kg.discovery.arrays import Floats
from kg.discovery.features import FEATURES, features
from kg.discovery.interest import interest
from kg.discovery.links import Links
from kg.discovery.literature import Literature, Pairs
from kg.discovery.outlook import Outlook
from kg.errors import LitbridgeError

_BATCH = 4096  # rows, whose hidden units then stay in the processor's cache


@dataclass(frozen=True)
class Network:
    """One hidden layer beside a linear one. Features are held to the range seen in training."""

    low: Floats
    high: Floats
    hidden: Floats
    bias: Floats
    output: Floats
    linear: Floats

    def __call__(self, rows: Floats) -> Floats:
        scores = np.empty(len(rows))
        for first in range(0, len(rows), _BATCH):
            held = np.minimum(np.maximum(rows[first : first + _BATCH], self.low), self.high)
            units = held @ self.hidden
            units += self.bias
            units *= units > 0
            scores[first : first + _BATCH] = units @ self.output + held @ self.linear
        return scores


@dataclass(frozen=True)
class Model:
    """A step or a bridge weighs the product of its measures, each raised to its power."""

    network: Network
    step_powers: dict[str, float]
    bridge_powers: dict[str, float]

    def targets(self, outlook: Outlook) -> Floats:
        """Each concept's promise, where the average one that the start has not met scores 1."""
        literature, rows = outlook.literature, features(outlook)
        odds, counts = np.zeros(literature.size), literature.frequency[: len(rows)]
        # Nothing can go with a start far more than by chance if that is in most documents. So the
        # commoner the start, the more it is simply the well-studied targets that will meet it.
        share = literature.frequency[outlook.start] / literature.documents.height
        odds[: len(rows)] = np.exp(self.network(rows).clip(-500, 500) + share * np.log(counts))
        odds *= interest(outlook)
        return np.asarray(odds / odds[outlook.unmet if outlook.unmet.any() else odds > 0].mean())

    def step(self, links: Links, pairs: Pairs) -> Floats:
        return _product(measures.of_steps(links, pairs), self.step_powers)

    def bridge(self, literature: Literature) -> Floats:
        return _product(measures.of_bridges(literature), self.bridge_powers)

    def as_json(self) -> str:
        arrays = {k: v.astype(float).round(5).tolist() for k, v in asdict(self.network).items()}
        parts = {"features": list(FEATURES), **asdict(self), "network": arrays}
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in parts.items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def read(cls, path: Path) -> "Model":
        try:
            stored = json.loads(path.read_bytes())
            arrays = {k: np.array(v, np.float32) for k, v in stored["network"].items()}
            model = cls(Network(**arrays), stored["step_powers"], stored["bridge_powers"])
            model.network(np.zeros((1, len(FEATURES))))
            if stored["features"] == list(FEATURES):
                return model
        except OSError as error:
            raise LitbridgeError(f"Cannot read {path}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError, AttributeError):
            pass
        raise LitbridgeError(f"{path} holds no ranker for this litbridge. Run train-ranker again.")


@cache
def shipped() -> Model:
    return Model.read(Path(__file__).with_name("weights.json"))


def _product(values: dict[str, Floats], powers: dict[str, float]) -> Floats:
    logs = (power * np.log(values[name], dtype=np.float32) for name, power in powers.items())
    return np.asarray(np.exp(sum(logs)), np.float64)
