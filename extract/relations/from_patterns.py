"""Relations that a cue word states, read off the dependency tree."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import prod

from spacy.tokens import Doc

from extract.grammar.cues import DIRECTIONS, spelling
from extract.grammar.frames import Frame
from extract.grammar.modality import is_hedged, is_negated
from extract.grammar.phrases import JOINERS, Phrases, Referent
from extract.notes import Sentence
from extract.relations import from_constructions
from extract.relations.predicates import Statement, state
from extract.relations.proposals import Proposal
from extract.tables import load

_ROUTES = load("grammar/patterns", lambda table: {k: float(v) for k, v in table["routes"].items()})
# "B was lower in A-deficient mice" and "in the A group" tell what A does.
_TREATED = {"knockout", "lacker", "recipient", "arm"}


def propose(sentence: Sentence) -> Iterator[Proposal]:
    for frame in sentence.frames:
        if frame.subjects and frame.objects:
            yield from _read(frame, Phrases(sentence, frame.word))
    yield from from_constructions.propose(sentence)


def _read(frame: Frame, phrases: Phrases) -> Iterator[Proposal]:
    pairs, respectively = _pairings(frame, phrases)
    stated = [(pair, statement) for pair in pairs if (statement := _state(frame, *pair))]
    negated, hedged = _modality(frame) if stated else (False, False)
    for (subject, object_), statement in stated:
        excluded = subject.excluded or object_.excluded
        names = [
            *frame.name.split("+"),
            "respectively" if respectively else subject.route or object_.route,
            "but_not" if excluded else None,
            "loss_of_function" if subject.polarity < 0 else None,
        ]
        yield Proposal(
            statement,
            negated or excluded,
            hedged,
            frame.pattern.reliability * prod(_ROUTES.get(name or "", 1) for name in {*names[1:]}),
            spelling(frame.word),
            "pattern:" + "+".join(dict.fromkeys(filter(None, names))),
        )


def _state(frame: Frame, subject: Referent, object_: Referent) -> Statement | None:
    if frame.meaning != "level":
        return state(subject, frame.meaning, object_.passed(1, frame.cue.aspect))
    if object_.through & _TREATED:
        return state(object_, frame.cue.meaning, subject.passed(1, frame.cue.aspect))
    statement = state(subject, "level", object_)
    return statement and statement._replace(sign=DIRECTIONS[frame.cue.meaning] * subject.polarity)


def _modality(frame: Frame) -> tuple[bool, bool]:
    """Whether the frame is negated, and whether it is hedged."""
    if frame.pattern.modality == "none":
        return False, False
    word = frame.word.sent.root if frame.pattern.modality == "sentence" else frame.word
    return is_negated(word), is_hedged(word)


def _pairings(frame: Frame, phrases: Phrases) -> tuple[Iterable[tuple[Referent, Referent]], bool]:
    """Which subject goes with which object, and whether "respectively" said so."""
    subjects, objects = (
        [*{r.mention: r for head in heads for r in phrases.referents(head)}.values()]
        for heads in (frame.subjects, frame.objects)
    )
    if frame.subjects == frame.objects:
        return _among(subjects, frame.word.doc), False
    if len(subjects) > 1 and any(token.lower_ == "respectively" for token in frame.word.sent):
        one, other = (
            [*{r.mention.entity.concept.id: r for r in end}.values()] for end in (subjects, objects)
        )
        if len(one) == len(other):
            return zip(one, other, strict=True), True
        # "A and B raised and lowered C, respectively".
        if len(one) == len(verbs := sorted([frame.word, *frame.word.conjuncts])):
            return product([one[verbs.index(frame.word)]], objects), True
    return product(subjects, objects), False


def _among(referents: list[Referent], doc: Doc) -> list[tuple[Referent, Referent]]:
    """The halves of "A-B and C-D" go together; in "between A and B", the first with the rest."""
    plain = [referent._replace(route=None) for referent in referents]
    joined = [
        (one, other)
        for one, other in pairwise(sorted(plain, key=lambda referent: referent.mention.node[:2]))
        if doc[one.mention.node.last + 1 : other.mention.node.first].text in JOINERS
    ]
    firsts = [bare for bare, r in zip(plain, referents, strict=True) if r.route != "coordination"]
    rest = [referent for referent in plain if referent not in firsts]
    return [*product(firsts, rest)] if rest and len(joined) < 2 else joined
