"""Whether the statement that a word heads is negated or hedged, by the scopes of cues."""

from spacy.tokens import Span, Token

from extract.grammar.modality import hedging, negation
from extract.grammar.modality.scope import Kind, Scope

__all__ = ["Kind", "is_excluded", "is_hedged", "is_near_negation", "is_negated", "scopes"]


def scopes(sentence: Span) -> list[Scope]:
    known: dict[int, list[Scope]] = sentence.doc.user_data.setdefault("scopes", {})
    if sentence.start not in known:
        known[sentence.start] = [*negation.scopes(sentence), *hedging.scopes(sentence)]
    return known[sentence.start]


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


def is_hedged(word: Token) -> bool:
    return not {Kind.DOUBT, Kind.AIM}.isdisjoint(_kinds(word))


def _kinds(word: Token) -> list[Kind]:
    return [scope.kind for scope in scopes(word.sent) if word.i in scope.words]
