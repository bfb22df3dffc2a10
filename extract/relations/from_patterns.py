"""Relations that a cue word states, read off the dependency tree."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from extract.grammar.carriers import LACKING, TREATED
from extract.grammar.cues import DIRECTIONS, spelling
from extract.grammar.frames import Frame, credit
from extract.grammar.modality import is_hedged, is_negated
from extract.grammar.paths import walk
from extract.grammar.phrases import JOINERS, Phrases, Referent, phrases_of
from extract.notes import Sentence
from extract.relations.predicates import Statement, state
from extract.relations.proposals import Proposal

# What is said in these senses of "patients with A" is said of A.
_FOR_THE_DISEASE = ("treat", "operate", "improve", "give", "undergo", "diagnose", "level")
_SUCCESS = ">advmod:successfully|effectively|adequately|satisfactorily|easily"


def propose(sentence: Sentence) -> Iterator[Proposal]:
    for frame in sentence.frames:
        if frame.subjects and frame.objects:
            yield from _read(frame, phrases_of(sentence, frame.word))


def _read(frame: Frame, phrases: Phrases) -> Iterator[Proposal]:
    pairs, respectively = _pairings(frame, phrases)
    stated = [(pair, statement) for pair in pairs if (statement := _state(frame, *pair))]
    negated, hedged = (bool(stated) and judge(frame.word) for judge in (is_negated, is_hedged))
    for (subject, object_), statement in stated:
        excluded = subject.excluded or object_.excluded
        if (negated or excluded) and statement.predicate == "TREATS" and _tells_who_got_it(frame):
            continue
        source, reliability = credit(
            frame.pattern.reliability,
            *frame.name.split("+"),
            "respectively" if respectively else subject.route or object_.route,
            "but_not" if excluded else None,
            "loss_of_function" if subject.polarity < 0 or object_.through & LACKING else None,
            "patients_with" if "sufferer" in subject.through | object_.through else None,
        )
        yield Proposal(
            statement,
            negated or excluded,
            hedged,
            reliability,
            spelling(frame.word),
            source,
        )


def _tells_who_got_it(frame: Frame) -> bool:
    """That some were "not treated with A", or "did not receive A", is no failure of A."""
    if frame.word.lower_.endswith("treated") and frame.pattern.form == "passive":
        return not walk(frame.word, [_SUCCESS])
    return frame.meaning in ("give", "undergo")


def _state(frame: Frame, subject: Referent, object_: Referent) -> Statement | None:
    if frame.meaning in DIRECTIONS and "sufferer" in subject.through:
        # "Patients with A showed a fall in B" tells of a level, and of no cause.
        subject, object_ = object_, subject
    elif _is_far_fetched(frame, subject, object_):
        return None
    elif frame.meaning != "level":
        return state(subject, frame.meaning, object_.passed(1, frame.cue.aspect))
    if object_.through & (LACKING | TREATED):
        # "B was lower in A-deficient mice" and "in the A group" tell what A does.
        return state(object_, frame.cue.meaning, subject.passed(1, frame.cue.aspect))
    statement = state(subject, "level", object_)
    return statement and statement._replace(
        sign=DIRECTIONS.get(frame.cue.meaning, 0) * subject.polarity
    )


def _is_far_fetched(frame: Frame, subject: Referent, object_: Referent) -> bool:
    if "sufferer" in subject.through | object_.through:
        return frame.meaning not in _FOR_THE_DISEASE
    # "ACE inhibitor cough" is no inhibitor.
    is_agent = frame.cue.part == "actors" and frame.meaning in DIRECTIONS
    return is_agent and subject.mention.type == "disease"


def _pairings(frame: Frame, phrases: Phrases) -> tuple[Iterable[tuple[Referent, Referent]], bool]:
    """Which subject goes with which object, and whether "respectively" said so."""
    subjects, objects = (
        [
            *{
                (r.mention.entity.id, r.mention.node): r
                for head in heads
                for r in phrases.referents(head)
            }.values()
        ]
        for heads in (frame.subjects, frame.objects)
    )
    if frame.subjects == frame.objects:
        return _among(subjects, frame), False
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


def _among(referents: list[Referent], frame: Frame) -> list[tuple[Referent, Referent]]:
    """The halves of "A-B and C-D" go together; in "between A and B", the first with the rest."""
    plain = [referent._replace(route=None) for referent in referents]
    joined = [
        (one, other)
        for one, other in pairwise(sorted(plain, key=lambda referent: referent.mention.node[:2]))
        if frame.meaning != "compare"
        and frame.word.doc[one.mention.node.last + 1 : other.mention.node.first].text in JOINERS
    ]
    firsts = [bare for bare, r in zip(plain, referents, strict=True) if r.route != "coordination"]
    rest = [referent for referent in plain if referent not in firsts]
    return [*product(firsts, rest)] if rest and len(joined) < 2 else joined
