"""What one method takes a sentence to state."""

from typing import NamedTuple

from extract.relations.predicates import Statement
from kg.schema import SYMMETRIC, with_narrower


class Proposal(NamedTuple):
    statement: Statement
    negated: bool
    hedged: bool
    # A rule's own measure. confidence.py weighs it, and asks the heads for theirs.
    confidence: float
    cue: str | None
    # "pattern:passive", "event:Binding" or "head:interaction".
    source: str
    event: str | None = None

    @property
    def method(self) -> str:
        return self.source.partition(":")[0]

    @property
    def routes(self) -> list[str]:
        """Those of patterns.toml that a pattern took, such as "respectively"."""
        return self.source.split("+")[1:]

    @property
    def concepts(self) -> tuple[str, str]:
        return self.statement.subject.entity.concept.id, self.statement.object.entity.concept.id

    @property
    def entities(self) -> frozenset[str]:
        return frozenset((self.statement.subject.entity.id, self.statement.object.entity.id))

    def agrees(self, other: "Proposal") -> bool:
        first, second = self.statement, other.statement
        aligned = self.concepts == other.concepts
        if first.predicate == second.predicate:
            return aligned or first.predicate in SYMMETRIC
        return aligned and first.sign == second.sign != 0

    def opposes(self, other: "Proposal") -> bool:
        return self.concepts == other.concepts and self.statement.sign * other.statement.sign < 0

    def narrows(self, other: "Proposal") -> bool:
        narrow, wide = self.statement.predicate, other.statement.predicate
        return narrow != wide and narrow in with_narrower(wide)
