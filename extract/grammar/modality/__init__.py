"""Whether the statement that a word heads is negated or hedged, by the scopes of cues."""

import re

from spacy.tokens import Span, Token

from extract.grammar.modality import hedging, negation
from extract.grammar.modality.scope import Kind, Scope

__all__ = [
    "Kind",
    "is_excluded",
    "is_hedged",
    "is_near_negation",
    "is_negated",
    "is_stranded",
    "scopes",
]

_ELIDED = re.compile(r"(?:do|does|did|was|were|is|are|could) not\W*")


def scopes(sentence: Span) -> list[Scope]:
    return [*negation.scopes(sentence), *hedging.scopes(sentence)]


def is_negated(word: Token) -> bool:
    kinds = _kinds(word)
    # "Never failed to" and "not unrelated" affirm.
    if denials := kinds.count(Kind.NEGATION) + kinds.count(Kind.ANTONYM):
        return denials % 2 == 1
    # The lack of an effect denies the effect, but the lack of a gene denies no statement.
    return Kind.ABSENCE in kinds and negation.is_abstract(word)


def is_near_negation(word: Token) -> bool:
    """Whether a negation stops just short of the word, as where the tree is wrong."""
    return not {Kind.NEGATION, Kind.ANTONYM}.isdisjoint(
        kind for near in (word.head, *word.children) for kind in _kinds(near)
    )


def is_excluded(word: Token) -> bool:
    """Whether the word is in the B of "A but not B"."""
    return Kind.EXCLUSION in _kinds(word)


def is_stranded(word: Token, end: int) -> bool:
    """Whether a name that stops at `end` is the C of "A raised B, but C did not", and not a B."""
    after = word.doc[end : end + 3]
    return word.dep_ == "conj" and word.head.dep_ != "nsubj" and bool(_ELIDED.fullmatch(after.text))


def is_hedged(word: Token) -> bool:
    return not {Kind.DOUBT, Kind.AIM}.isdisjoint(_kinds(word))


def _kinds(word: Token) -> list[Kind]:
    """The kind of each scope that holds the word, worked out once for its whole sentence."""
    known: dict[int, list[Kind]] = word.doc.user_data.setdefault("kinds", {})
    if word.i not in known:
        sentence = word.sent
        found = scopes(sentence)
        for i in range(sentence.start, sentence.end):
            known[i] = [scope.kind for scope in found if i in scope.words]
    return known[word.i]
