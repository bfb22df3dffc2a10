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
    chances = verdicts.chances(proposal.statement)
    if proposal.negated:
        # The other heads learned that a denied relation is none.
        chances = {head: chance for head, chance in chances.items() if head == "predication"}
    for rival in (rival for rival in rivals if rival.method != "head" and rival.agrees(proposal)):
        chances[rival.method] = max(chances.get(rival.method, 0), rival.confidence)
    opposed = filter(proposal.opposes, rivals)
    return {
        "always": 1,
        "cue": proposal.cue is not None,
        "negated": proposal.negated,
        "opposed": max((rival.confidence for rival in opposed), default=0),
        **dict.fromkeys(chances, 1),
        **{
            f"{name}_odds": log((chance + 0.01) / (1.01 - chance))
            for name, chance in chances.items()
        },
    }
