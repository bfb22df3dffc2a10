"""A cue's kind, and the words that it bears on."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from spacy.tokens import Token


class Kind(Enum):
    NEGATION = auto()  # "did not inhibit", "failed to inhibit"
    EXCLUSION = auto()  # "A but not B"
    ABSENCE = auto()  # "lack of effect"
    ANTONYM = auto()  # "unaffected"
    DOUBT = auto()  # "may inhibit", "whether A inhibits B"
    AIM = auto()  # "we studied the effect", "its role is unknown"


class Scope(NamedTuple):
    kind: Kind
    words: frozenset[int]

    @classmethod
    def over(cls, kind: Kind, words: Iterable[Token]) -> "Scope":
        return cls(kind, frozenset(word.i for word in words))


def children(word: Token, labels: str, words: str = "") -> list[Token]:
    """Those with one of the labels and, if any are given, one of the words."""
    return [
        child
        for child in word.children
        if child.dep_ in labels.split() and (not words or child.lower_ in words.split())
    ]


def objects(word: Token, prepositions: str) -> list[Token]:
    brought = children(word, "prep", prepositions)
    return [each for preposition in brought for each in children(preposition, "pobj pcomp")]


def beside(word: Token, offset: int) -> str:
    """A neighbouring word in lower case, or nothing at the end of the text."""
    return word.nbor(offset).lower_ if 0 <= word.i + offset < len(word.doc) else ""
