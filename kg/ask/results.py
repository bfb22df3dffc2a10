"""What the questions return. Each is plain JSON."""

from collections.abc import Iterable
from typing import TypedDict


class Concept(TypedDict):
    id: str
    name: str
    type: str


class Suggestion(Concept):
    """`documents` is how many mention it."""

    documents: int


class Match(Suggestion):
    """`synonym` is the name that matched, folded, if it is not the concept's own."""

    synonym: str | None


class Hit(TypedDict):
    id: str
    title: str
    year: int | None
    layer: str
    score: float
    retracted: bool


class Hits(list[Hit]):
    """The best documents, of the `total` that match."""

    def __init__(self, best: Iterable[Hit] = (), total: int = 0) -> None:
        super().__init__(best)
        self.total = total


class Evidence(TypedDict):
    """`claim` says that the sentence states the relation, and does not just name its concepts."""

    document: str
    year: int | None
    layer: str
    sentence: str
    claim: bool
    hedged: bool


class Link(TypedDict):
    """`support`, `hedged` and `denied` count the documents that assert, suggest and negate it."""

    subject: Concept
    predicate: str
    object: Concept
    support: int
    hedged: int
    denied: int
    sign: int
    confidence: float
    first_year: int | None
    last_year: int | None
    layers: list[str]


class Edge(Link):
    """A link with the best sentences that state it, and those that deny it."""

    evidence: list[Evidence]
    denials: list[Evidence]


class Neighbourhood(TypedDict):
    """The links of a concept with its best `neighbours`, and how many more are `left_out`."""

    concept: Concept
    neighbours: list[Concept]
    links: list[Link]
    left_out: int


class LayerLink(Link):
    """A link as one layer states it. `elsewhere` are the other layers that state it too."""

    elsewhere: list[str]


class Layer(TypedDict):
    """How many links a layer has, how many it alone has, and the best: those it alone has first."""

    layer: str
    total: int
    alone: int
    links: list[LayerLink]


class YearCount(TypedDict):
    year: int
    layer: str
    documents: int


class Overview(TypedDict):
    """`layers` counts documents, `types` concepts, and `predicates` claims; the largest first."""

    documents: int
    concepts: int
    claims: int
    events: int
    undated: int
    years: list[YearCount]
    layers: dict[str, int]
    types: dict[str, int]
    predicates: dict[str, int]
