"""Relations that a cue word or a construction states, read off the dependency tree."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from spacy.tokens import Token

from extract.modality import is_hedged, is_negated
from extract.notes import Sentence
from extract.relations.cues import Cue, cues_of, spelling
from extract.relations.data import load
from extract.relations.paths import fill, walk
from extract.relations.phrases import Phrases, Referent
from extract.relations.predicates import state
from extract.relations.proposals import Proposal

_GRAMMAR = load("patterns")
_CONFIDENCE = 0.7
_PLAIN_PATHS = ("clause", "agent", "preposition", "hyphen", "compound")


def propose(sentence: Sentence) -> Iterator[Proposal]:
    for word in sentence.tokens:
        # A word inside a name states nothing, unless it ends one, as in "PARP inhibitor".
        if (cues := cues_of(word)) and not any(
            m.node.first <= word.i < m.node.last for m in sentence.mentions
        ):
            phrases = Phrases(sentence, word)
            for (cue, form), (name, pattern) in product(cues, _GRAMMAR["patterns"].items()):
                if _takes(pattern, cue, form):
                    yield from _read_pattern(word, cue, name, pattern, phrases)
    yield from _read_constructions(sentence)


def _takes(pattern: dict[str, Any], cue: Cue, form: str) -> bool:
    return (
        pattern["form"] == form
        and ("own" in pattern["object"]) == bool(cue.preposition)
        and cue.meaning in pattern.get("meanings", [cue.meaning])
    )


def _read_pattern(
    word: Token, cue: Cue, name: str, pattern: dict[str, Any], phrases: Phrases
) -> Iterator[Proposal]:
    subject_path, subjects = _first_filled(word, pattern["subject"], cue)
    object_path, objects = _first_filled(word, pattern["object"], cue)
    if subjects and subjects == objects:
        # "Between A and B": the first conjunct goes with the others.
        firsts = phrases.own(subjects[0])
        seconds = [r for r in phrases.referents(subjects[0]) if r not in firsts]
    else:
        firsts, seconds = (
            [r for h in heads for r in phrases.referents(h)] for heads in (subjects, objects)
        )
    if not firsts or not seconds:
        return
    negated, hedged = is_negated(word), is_hedged(word)
    # A title such as "Effects of A on B" names a topic, not a finding.
    hedged |= word.dep_ == "ROOT" and cue.part == "actions" and cue.meaning == "affect"
    paths = [path for path in (subject_path, object_path) if path not in _PLAIN_PATHS]
    source = "pattern:" + "+".join([name, *paths])
    for first, second in _pairings(word, firsts, seconds):
        ends = (second, first) if cue.reversed else (first, second)
        if statement := state(ends[0], pattern.get("states", cue.meaning), ends[1]):
            if "states" in pattern:
                rises = 1 if cue.meaning == "increase" else -1
                statement = statement._replace(sign=rises * first.polarity)
            denied = negated or first.excluded or second.excluded
            yield Proposal(statement, denied, hedged, _CONFIDENCE, spelling(word), source)


def _first_filled(word: Token, slots: list[str], cue: Cue) -> tuple[str, list[Token]]:
    filled = (fill(word, str(cue.preposition) if slot == "own" else slot) for slot in slots)
    return next((found for found in filled if found[1]), ("", []))


def _pairings(
    word: Token, firsts: list[Referent], seconds: list[Referent]
) -> Iterator[tuple[Referent, Referent]]:
    if len(firsts) == len(seconds) and any(t.lower_ == "respectively" for t in word.sent):
        return zip(firsts, seconds, strict=True)
    return product(firsts, seconds)


def _read_constructions(sentence: Sentence) -> Iterator[Proposal]:
    phrases = Phrases(sentence)
    for word in (token for token in sentence.tokens if token.pos_ in ("NOUN", "PROPN")):
        named = [Referent(mention) for mention in phrases.named(word)]
        for name, construction in _GRAMMAR["constructions"].items():
            # "Expression of A in the liver" places A, but "A levels are a B" says nothing of A.
            firsts = phrases.own(word) if name == "within" else named
            for head in walk(word, construction["paths"]) if firsts else ():
                seconds = [Referent(m) for end in (head, *_later(head)) for m in phrases.named(end)]
                for first, second in product(firsts, seconds):
                    ends = (second, first) if construction.get("reversed") else (first, second)
                    if statement := state(ends[0], construction["meaning"], ends[1]):
                        negated = first.mention.entity.negated or second.mention.entity.negated
                        negated |= head.dep_ == "attr" and is_negated(head)
                        yield Proposal(
                            statement, negated, False, _CONFIDENCE, None, f"pattern:{name}"
                        )


def _later(head: Token) -> list[Token]:
    return [conjunct for conjunct in head.conjuncts if conjunct.i > head.i]
