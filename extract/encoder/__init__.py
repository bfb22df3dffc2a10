"""The multi-task encoder: its labels, its inputs, and the shipped weights."""

from pathlib import Path
from typing import NamedTuple

SHIPPED_WEIGHTS = Path(__file__).with_name("weights")


class Prediction(NamedTuple):
    """A stretch of text that the encoder takes for an entity, a site or an event's trigger."""

    start: int
    end: int
    kind: str
    confidence: float
