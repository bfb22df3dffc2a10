"""The chance that a proposal is right: a logistic model over what each method says of it."""

from collections.abc import Sequence
from math import exp, log

from extract.relations.heads import Verdicts
from extract.relations.proposals import Proposal
from extract.tables import load

_WEIGHTS: dict[str, float] = load("relations/confidence")


def confidence(proposal: Proposal, rivals: Sequence[Proposal], verdicts: Verdicts) -> float:
    """`rivals` are all the proposals about the same two mentions."""
    signs = evidence(proposal, rivals, verdicts)
    return 1 / (1 + exp(-sum(_WEIGHTS.get(name, 0) * value for name, value in signs.items())))


def evidence(
    proposal: Proposal, rivals: Sequence[Proposal], verdicts: Verdicts
) -> dict[str, float]:
    """A value for each weight in confidence.toml that applies."""
    statement = proposal.statement
    chances = verdicts.chances(statement)
    if proposal.negated:
        # The other heads learned that a denied relation is none.
        chances = {head: chance for head, chance in chances.items() if head == "predication"}
    backers = [rival for rival in rivals if rival.method != "head" and rival.agrees(proposal)]
    if backers and statement.sign:
        # It learned of proteins that touch, but one gene can drive another from afar.
        chances.pop("interaction", None)
    opposed = any(map(proposal.opposes, rivals))
    if opposed and len({rule.method for rule in backers}) > 1:
        # A pattern and an event have multiplied the signs alike, which no head can do.
        chances = {}
    for rule in backers:
        chances[rule.method] = max(chances.get(rule.method, 0), rule.confidence)
    signs = {
        "always": 1.0,
        "distance": log(1 + abs(statement.subject.node.last - statement.object.node.last)),
        "opposed": opposed,
    }
    for name, chance in chances.items():
        signs |= {name: 1, f"{name}_odds": log((chance + 0.01) / (1.01 - chance))}
    if not backers:
        signs[statement.predicate] = 1
    return signs
