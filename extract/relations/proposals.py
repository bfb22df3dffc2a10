"""Weighs what the rules, the events and the pair heads propose, and keeps one claim a pair."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from extract.relations.predicates import Statement
from kg.records import Relation
from kg.schema import SYMMETRIC, with_narrower

_LEAST_CONFIDENCE = 0.5


class Proposal(NamedTuple):
    statement: Statement
    negated: bool
    hedged: bool
    confidence: float
    cue: str | None
    # "pattern:passive", "event:Binding" or "head:interaction".
    source: str
    event: str | None = None

    @property
    def method(self) -> str:
        return self.source.partition(":")[0]


def decide(proposals: Iterable[Proposal], species: str | None) -> Iterator[Relation]:
    by_pair = defaultdict(list)
    for proposal in proposals:
        by_pair[frozenset(_concepts(proposal.statement))].append(proposal)
    for rivals in by_pair.values():
        # "Binds and inhibits" is best told by the narrower predicate.
        vague = [p for p in rivals if any(_narrows(rival, p) for rival in rivals)]
        best = max(
            (proposal for proposal in rivals if proposal not in vague),
            key=lambda p: (_confidence(p, rivals), p.method == "pattern", p.confidence),
        )
        if (confidence := _confidence(best, rivals)) >= _LEAST_CONFIDENCE:
            subject, predicate, object_, sign = best.statement
            event = next((p.event for p in rivals if p.event and _agrees(p, best)), None)
            yield Relation(
                subject.entity.id,
                predicate,
                object_.entity.id,
                sign,
                best.negated,
                best.hedged,
                round(confidence, 3),
                best.cue,
                best.source,
                event,
                species,
            )


def _confidence(proposal: Proposal, rivals: list[Proposal]) -> float:
    """Methods that agree make each other surer, and one of the opposite sign casts doubt."""
    surest: dict[str, float] = defaultdict(float)
    against = 0.0
    for rival in rivals:
        if _agrees(rival, proposal):
            surest[rival.method] = max(surest[rival.method], rival.confidence)
        elif rival.statement.sign * proposal.statement.sign < 0:
            against = max(against, rival.confidence)
    return (1 - prod(1 - sure for sure in surest.values())) * (1 - against / 2)


def _concepts(statement: Statement) -> tuple[str, str]:
    return statement.subject.entity.concept.id, statement.object.entity.concept.id


def _agrees(one: Proposal, other: Proposal) -> bool:
    first, second = one.statement, other.statement
    aligned = _concepts(first) == _concepts(second)
    if first.predicate == second.predicate:
        return aligned or first.predicate in SYMMETRIC
    return aligned and first.sign == second.sign != 0


def _narrows(one: Proposal, other: Proposal) -> bool:
    narrow, wide = one.statement.predicate, other.statement.predicate
    trusted = one.confidence >= _LEAST_CONFIDENCE and (one.method, other.method) != (
        "head",
        "pattern",
    )
    return trusted and narrow != wide and narrow in with_narrower(wide)
