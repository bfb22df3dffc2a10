"""What discovery returns. Each is plain JSON."""

from typing import TypedDict

from kg.ask.results import Concept, Evidence


class Hypothesis(TypedDict):
    """A concept that may be connected to the start, and the best of the concepts between them."""

    concept: Concept
    score: float
    relatedness: float
    bridges: list[Concept]
    bridge_count: int


class Step(TypedDict):
    """Two neighbours on a path, and the number of `documents` that support their link.

    Where a claim links them, `subject` and `object` are their ids in the claim's order, and
    `hedged` says that no document goes beyond suggesting it.
    """

    predicate: str | None
    subject: str | None
    object: str | None
    sign: int
    hedged: bool
    documents: int
    first_year: int | None
    relatedness: float
    evidence: list[Evidence]


class Path(TypedDict):
    """`relatedness` is that of the least related step."""

    path: list[Concept]
    score: float
    relatedness: float
    steps: list[Step]
