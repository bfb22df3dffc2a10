"""What discovery returns. Each is plain JSON."""

from collections.abc import Iterable
from typing import TypedDict, TypeVar

from kg.ask.results import Concept, Evidence

T = TypeVar("T")


class Results(list[T]):
    """Rows, best first. The `notes` are what their reader should be told beside them."""

    def __init__(self, rows: Iterable[T] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self.notes = list(notes)


class Direct(TypedDict):
    """What already links two concepts: the earliest `documents`, and the trials that test it."""

    papers: int
    trials: int
    first_year: int | None
    documents: list[str]
    tested_by: list[str]


class Mechanism(TypedDict):
    """What follows from a path's signs. It is `causal` if no step is a mere association."""

    sentence: str
    effect: str
    causal: bool
    confidence: float


class Hypothesis(TypedDict):
    """A concept that may be connected to the start, and the best of the concepts between them.

    `pubmed` counts PubMed's papers on both, where that was asked for.
    """

    concept: Concept
    score: float
    relatedness: float
    bridges: list[Concept]
    bridge_count: int
    direct: Direct
    mechanism: Mechanism | None
    reasons: list[str]
    pubmed: int | None


class Quote(Evidence):
    """A claim's sentence has the claim's own ids and predicate. For a co-mention they are null."""

    subject: str | None
    predicate: str | None
    object: str | None
    negated: bool


class Step(TypedDict):
    """Two neighbours on a path, and the number of `documents` that support their link.

    Where a claim links them, `subject` and `object` are their ids in the claim's order, and
    `hedged` says that no document goes beyond suggesting it. `against` denies or reverses it.
    """

    predicate: str | None
    subject: str | None
    object: str | None
    sign: int
    hedged: bool
    confidence: float
    documents: int
    layers: dict[str, int]
    first_year: int | None
    relatedness: float
    evidence: list[Quote]
    against: list[Quote]


class Path(TypedDict):
    """`relatedness` is that of the least related step, and `confidence` the steps' product."""

    path: list[Concept]
    score: float
    relatedness: float
    confidence: float
    steps: list[Step]
    direct: Direct
    mechanism: Mechanism | None


class Start(TypedDict):
    """One `name` of a list. Its `status` is direct, bridged, no path or not in this graph."""

    name: str
    concept: Concept | None
    status: str
    note: str | None
    score: float | None
    bridges: list[Concept]
    direct: Direct | None
    mechanism: Mechanism | None


class SharedBridge(TypedDict):
    """A bridge of several `starts`, where chance would give `expected`. `q` is the adjusted `p`."""

    concept: Concept
    starts: list[Concept]
    expected: float
    p: float
    q: float


class Screen(TypedDict):
    target: Concept
    starts: list[Start]
    shared: list[SharedBridge]
    notes: list[str]
