"""Of all that is proposed about two concepts in a sentence, keeps one statement."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from extract.relations.confidence import confidence
from extract.relations.heads import Verdicts
from extract.relations.proposals import Proposal

_LEAST_CONFIDENCE = 0.6
# Which of two methods that agree tells the statement better.
_TELLERS = ("head", "event", "pattern")


def decide(proposals: Sequence[Proposal], verdicts: Verdicts) -> Iterator[Proposal]:
    """It is given for each two mentions that bear it out, as a name and its abbreviation may."""
    by_mentions, by_concepts = defaultdict(list), defaultdict(list)
    crossed = _crossed(proposals)
    for proposal in (p for p in proposals if p.entities not in crossed):
        by_mentions[proposal.entities].append(proposal)
    for rivals in by_mentions.values():
        for proposal in (rival for rival in rivals if not _is_overruled(rival, rivals)):
            if (sure := confidence(proposal, rivals, verdicts)) >= _LEAST_CONFIDENCE:
                by_concepts[frozenset(proposal.concepts)].append(proposal._replace(confidence=sure))
    for likely in by_concepts.values():
        yield from _best_told(likely)


def _crossed(proposals: Sequence[Proposal]) -> set[frozenset[str]]:
    """The pairs that "respectively" keeps apart, unless another pattern joins them."""
    paired = [p.statement for p in proposals if "respectively" in p.routes]
    every = {frozenset((a.subject.entity.id, b.object.entity.id)) for a in paired for b in paired}
    return every - {p.entities for p in proposals if p.method == "pattern"}


def _is_overruled(proposal: Proposal, rivals: list[Proposal]) -> bool:
    """A head cannot multiply signs, as "prevents the degradation of" needs. The rules can."""
    # An event may miss the loss in "lack of A causes B", and so blame A itself.
    losses = (r for r in rivals if "loss_of_function" in r.routes and r.statement.sign)
    if proposal.method != "pattern" and any(
        loss.concepts == proposal.concepts and not loss.agrees(proposal) for loss in losses
    ):
        return True
    return proposal.method == "head" and any(
        rival.method != "head" and rival.opposes(proposal) for rival in rivals
    )


def _best_told(likely: list[Proposal]) -> Iterator[Proposal]:
    # "Binds and inhibits" is best told by the narrower predicate.
    surest = max(
        (p for p in likely if not any(other.narrows(p) for other in likely)),
        key=lambda p: p.confidence,
    )
    agreeing = sorted(filter(surest.agrees, likely), key=lambda p: _TELLERS.index(p.method))
    best = agreeing[-1]
    event = next((p.event for p in agreeing if p.event), None)
    aspect = next((p.statement.aspect for p in agreeing[::-1] if p.statement.aspect), None)
    for own in {p.entities: p for p in agreeing}.values():
        ends = own.statement.subject, own.statement.object
        subject, object_ = ends if own.concepts == best.concepts else ends[::-1]
        statement = best.statement._replace(subject=subject, object=object_, aspect=aspect)
        # Rules read each mention's own negation: "patients with A, and those without A".
        teller = best if own.method == "head" else own
        yield teller._replace(statement=statement, confidence=own.confidence, event=event)
