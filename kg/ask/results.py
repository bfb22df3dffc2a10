"""What the questions return. Each is plain JSON."""

from typing import TypedDict


class Concept(TypedDict):
    id: str
    name: str
    type: str


class Suggestion(Concept):
    documents: int


class Hit(TypedDict):
    id: str
    title: str
    year: int | None
    score: float
    retracted: bool


class Evidence(TypedDict):
    """`claim` says that the sentence states the relation, and does not just name its concepts."""

    document: str
    year: int | None
    layer: str
    sentence: str
    claim: bool
    hedged: bool


class Edge(TypedDict):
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
    evidence: list[Evidence]
