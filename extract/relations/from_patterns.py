"""Relations that a cue word or a construction states, read off the dependency tree."""

from collections.abc import Iterator
from itertools import product

from extract.grammar.cues import DIRECTIONS, spelling
from extract.grammar.frames import Frame
from extract.grammar.modality import is_hedged, is_negated
from extract.grammar.paths import GRAMMAR, walk, with_later
from extract.grammar.phrases import Phrases, Referent
from extract.notes import Sentence
from extract.relations.predicates import state
from extract.relations.proposals import Proposal

_CONFIDENCE = 0.7


def propose(sentence: Sentence) -> Iterator[Proposal]:
    for frame in sentence.frames:
        yield from _read_frame(frame, Phrases(sentence, frame.word))
    yield from _read_constructions(sentence)


def _read_frame(frame: Frame, phrases: Phrases) -> Iterator[Proposal]:
    word = frame.word
    for subject, object_ in _pairings(frame, phrases):
        if statement := state(subject, frame.meaning, object_):
            if frame.meaning == "level":
                sign = DIRECTIONS[frame.cue.meaning] * subject.polarity
                statement = statement._replace(sign=sign)
            yield Proposal(
                statement,
                is_negated(word) or subject.excluded or object_.excluded,
                is_hedged(word),
                _CONFIDENCE,
                spelling(word),
                f"pattern:{frame.name}",
            )


def _pairings(frame: Frame, phrases: Phrases) -> Iterator[tuple[Referent, Referent]]:
    subjects, objects = (
        [referent for head in heads for referent in phrases.referents(head)]
        for heads in (frame.subjects, frame.objects)
    )
    if frame.subjects == frame.objects:
        # "Between A and B": the first conjunct goes with the others.
        subjects = phrases.own(frame.subjects[0])
        objects = [referent for referent in objects if referent not in subjects]
    if len(subjects) == len(objects) and any(t.lower_ == "respectively" for t in frame.word.sent):
        return zip(subjects, objects, strict=True)
    return product(subjects, objects)


def _read_constructions(sentence: Sentence) -> Iterator[Proposal]:
    phrases = Phrases(sentence)
    for word in (token for token in sentence.tokens if token.pos_ in ("NOUN", "PROPN")):
        named = phrases.named(word)
        for name, construction in GRAMMAR["constructions"].items():
            # "Expression of A in the liver" places A, but "A levels are a B" says nothing of A.
            inner = construction.get("inner")
            for head in walk(word, construction["paths"]) if named or inner else ():
                firsts = [referent.mention for referent in phrases.own(word)] if inner else named
                seconds = [mention for end in with_later(head) for mention in phrases.named(end)]
                for pair in product(firsts, seconds):
                    one, other = map(Referent, pair[::-1] if construction.get("reversed") else pair)
                    if statement := state(one, construction["meaning"], other):
                        denied = any(mention.entity.negated for mention in pair)
                        denied |= head.dep_ == "attr" and is_negated(head)
                        yield Proposal(
                            statement, denied, False, _CONFIDENCE, None, f"pattern:{name}"
                        )
