"""Relations that follow from events, by multiplying signs down their nesting."""

from collections.abc import Iterator
from itertools import combinations, product, takewhile

from extract.encoder.labels import REGULATIONS
from extract.events.roles import MODIFYING
from extract.grammar.cues import ASPECTS, cues_of, spelling
from extract.grammar.phrases import Referent, phrases_of
from extract.notes import Happening, Mention, Sentence
from extract.relations.predicates import BY_DIRECTION, state
from extract.relations.proposals import Proposal

_AMOUNTS = {
    **dict.fromkeys(("Gene_expression", "Transcription", "Translation", "Synthesis"), 1),
    "Protein_catabolism": -1,
}
# What more of an event means for its theme: more of it, less, or neither.
_SIGNS = {
    **REGULATIONS,
    **_AMOUNTS,
    **dict.fromkeys(("Pathway", "Planned_process", "Development", "Growth"), 1),
    **dict.fromkeys((*MODIFYING, "Localization", "Mutation", "Metabolism"), 0),
}
# The ways in which an event is about an entity, where that is not by its theme.
_ROLES = {"Pathway": "Participant", "Planned_process": "Instrument"}
_FINER = {"Positive_regulation": "cause", "Negative_regulation": "prevent", "Regulation": "improve"}


def propose(sentence: Sentence) -> Iterator[Proposal]:
    for event in sentence.happenings:
        if event.type != "Binding" and not event.fillers("Cause"):
            continue
        themes, causes = (_referents(event, role, sentence) for role in ("Theme", "Cause"))
        pairs = combinations(themes, 2) if event.type == "Binding" else product(causes, themes)
        for subject, object_ in pairs:
            if statement := state(subject, _meaning(event), object_):
                yield Proposal(
                    statement,
                    event.negated,
                    event.hedged,
                    event.confidence,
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


def _referents(event: Happening, role: str, sentence: Sentence) -> list[Referent]:
    """The entities at the bottom of a role. The causes of inner events are not among them."""
    found = []
    for filler in event.fillers(role):
        if isinstance(filler, Mention):
            found.append(_in_phrase(filler, event, sentence))
        elif not filler.negated:
            found += _about(filler, sentence)
    # The innermost word decides: to "activate the expression of A" changes its amount.
    told = next((cue.aspect for cue, _ in cues_of(event.word) if cue.aspect), None)
    aspect = "amount" if event.type in _AMOUNTS else told
    return [r.passed(1, aspect) if r.through.isdisjoint(ASPECTS) else r for r in found]


def _about(event: Happening, sentence: Sentence) -> list[Referent]:
    # "Apoptosis of neurons" is about apoptosis; "expression of A" is about A.
    named = [Referent(m) for m in sentence.mentions if m.node.last == event.trigger.last]
    if event.type not in _SIGNS or any(_is_process(r.mention, event) for r in named):
        return named[:1]
    inner = [
        referent.passed(_SIGNS[event.type])
        for referent in _referents(event, _ROLES.get(event.type, "Theme"), sentence)
    ]
    of_cells = all(referent.mention.type == "cell" for referent in inner)
    return named[:1] if of_cells and event.type not in REGULATIONS else inner


def _is_process(mention: Mention, event: Happening) -> bool:
    """Whether a name such as "insulin secretion" tells the whole event."""
    return mention.node.first < event.trigger.first and mention.type == "biological_process"


def _in_phrase(mention: Mention, event: Happening, sentence: Sentence) -> Referent:
    """What the words between an entity and its event do to it, as in "A siRNA" or "A activity"."""
    head = sentence.head(mention.node)
    beyond = {event.word, *event.word.ancestors}
    between = takewhile(lambda word: word not in beyond and word.pos_ != "VERB", head.ancestors)
    phrases = phrases_of(sentence, event.word)
    found = (r for word in [*between][::-1] for r in phrases.own(word) if r.mention == mention)
    return next(found, Referent(mention))
