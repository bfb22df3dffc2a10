"""Which events are negated or hedged. One cue marks one level of a nest, the outermost."""

import re
from collections.abc import Sequence

from extract.encoder.labels import REGULATIONS
from extract.encoder.runtime import Reading
from extract.grammar.modality import is_excluded, is_hedged, is_near_negation, is_negated
from extract.notes import Happening, Mention, Sentence

_SURE = 0.8
# Triggers that name the opposite of their event: survival is a `Death` that does not happen.
_OPPOSITES = re.compile(
    r"un(?!der)|non|surviv|viab|wild|negative$|deficien|null$|resistan|refractor|hypoph"
)
_ABSENCES = ("lack", "absence", "absent")


def mark(events: Sequence[Happening], sentence: Sentence, reading: Reading) -> None:
    """Inner events must come before those that hold them."""
    # The "expression of C" in "raised the expression of B but not C".
    left_out: set[Happening] = set()
    for event in events:
        word = event.word
        negation, speculation = reading.modalities(event.trigger.last)
        core = [*event.fillers("Theme"), *event.fillers("Cause")]
        inner = [filler for filler in core if isinstance(filler, Happening)]
        ends = [sentence.head(f.node) if isinstance(f, Mention) else f.word for f in core]
        excluded = not is_excluded(word) and any(map(is_excluded, ends))
        excluded |= not left_out.isdisjoint(inner)
        event.negated = (
            excluded
            or is_negated(word)
            or _is_opposite(event)
            or (negation > _SURE and is_near_negation(word))
        )
        event.hedged = is_hedged(word) or speculation > _SURE
        if excluded and word.pos_ == "NOUN":
            left_out.add(event)
        for held in inner:
            shared = event.negated and held in event.fillers("Theme")
            if shared or held in left_out or word.lower_ in _ABSENCES:
                held.negated = _is_opposite(held)
            # An inner event with two parties is a claim of its own, and stays in doubt.
            if event.hedged and len(held.fillers("Theme") + held.fillers("Cause")) < 2:
                held.hedged = False


def _is_opposite(event: Happening) -> bool:
    words = event.word.doc[event.trigger.first : event.trigger.last + 1]
    before = event.word.doc[max(event.trigger.first - 2, 0) : event.trigger.first].text.lower()
    directed = REGULATIONS.get(event.type) or event.type == "Dissociation"
    return before == "non-" or (not directed and any(_OPPOSITES.match(w.lower_) for w in words))
