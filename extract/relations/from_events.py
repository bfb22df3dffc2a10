"""Relations that follow from events, by multiplying signs down their nesting."""

from collections.abc import Iterator
from itertools import combinations, product

from extract.encoder.labels import MODIFICATIONS, REGULATIONS
from extract.grammar.cues import cues_of, spelling
from extract.grammar.phrases import Referent
from extract.notes import Happening, Mention, Sentence
from extract.relations.predicates import BY_DIRECTION, state
from extract.relations.proposals import Proposal

# What more of an event means for its theme: more of it, less, or neither.
_SIGNS = {
    **REGULATIONS,
    **dict.fromkeys(("Gene_expression", "Transcription", "Translation", "Synthesis"), 1),
    **dict.fromkeys(("Pathway", "Planned_process", "Development", "Growth"), 1),
    "Protein_catabolism": -1,
    **dict.fromkeys((*MODIFICATIONS, "Localization", "Mutation", "Metabolism"), 0),
}
# The ways in which an event is about an entity, where that is not by its theme.
_ROLES = {"Pathway": "Participant", "Planned_process": "Instrument"}
_FINER = {"Positive_regulation": "cause", "Negative_regulation": "prevent", "Regulation": "improve"}
_TRUST = 0.7


def propose(sentence: Sentence) -> Iterator[Proposal]:
    for event in sentence.happenings:
        themes, causes = (
            [referent for filler in event.fillers(role) for referent in _about(filler, sentence)]
            for role in ("Theme", "Cause")
        )
        pairs = combinations(themes, 2) if event.type == "Binding" else product(causes, themes)
        for subject, object_ in pairs:
            if statement := state(subject, _meaning(event), object_):
                yield Proposal(
                    statement,
                    event.negated,
                    event.hedged,
                    event.confidence * _TRUST,
                    spelling(event.word),
                    f"event:{event.type}",
                    event.id,
                )


def _meaning(event: Happening) -> str:
    if event.type not in REGULATIONS:
        return "bind" if event.type == "Binding" else "affect"
    # "Causes" and "prevents" say more than the event's type does.
    if any(cue.meaning == _FINER[event.type] for cue, _ in cues_of(event.word)):
        return _FINER[event.type]
    return BY_DIRECTION[REGULATIONS[event.type]]


def _is_process(mention: Mention, event: Happening) -> bool:
    """Whether a name such as "insulin secretion" tells the whole event."""
    return mention.node.first < event.trigger.first and mention.type == "biological_process"


def _about(filler: Mention | Happening, sentence: Sentence) -> list[Referent]:
    """The entities at the bottom of an argument. The causes of inner events are not among them."""
    if isinstance(filler, Mention):
        return [Referent(filler)]
    if filler.negated:
        return []
    # "Apoptosis of neurons" is about apoptosis; "expression of A" is about A.
    named = [Referent(m) for m in sentence.mentions if m.node.last == filler.trigger.last]
    if filler.type not in _SIGNS or any(_is_process(r.mention, filler) for r in named):
        return named[:1]
    inner = [
        referent._replace(polarity=referent.polarity * _SIGNS[filler.type])
        for argument in filler.fillers(_ROLES.get(filler.type, "Theme"))
        for referent in _about(argument, sentence)
    ]
    of_cells = all(referent.mention.type == "cell" for referent in inner)
    return named[:1] if of_cells and filler.type not in REGULATIONS else inner
