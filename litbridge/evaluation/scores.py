"""Precision, recall and F1, pooled over the documents of a corpus."""

from collections.abc import Hashable, Set
from dataclasses import dataclass
from typing import TypedDict


class Score(TypedDict):
    """The three figures are percentages. `gold` counts what there was to find."""

    benchmark: str
    measure: str
    precision: float
    recall: float
    f1: float
    gold: int


@dataclass(slots=True)
class Tally:
    right: int = 0
    wrong: int = 0
    missed: int = 0

    def add(self, found: Set[Hashable], gold: Set[Hashable]) -> None:
        self.right += len(found & gold)
        self.wrong += len(found - gold)
        self.missed += len(gold - found)

    def score(self, benchmark: str, measure: str) -> Score:
        found, gold = self.right + self.wrong, self.right + self.missed
        return Score(
            benchmark=benchmark,
            measure=measure,
            precision=_percent(self.right, found),
            recall=_percent(self.right, gold),
            f1=_percent(2 * self.right, found + gold),
            gold=gold,
        )


def _percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 1) if whole else 0.0
