"""A cue's kind, and the words that it bears on."""

from collections.abc import Callable, Iterable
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
    def spread(
        cls, kind: Kind, targets: Iterable[Token], step: Callable[[Token], Iterable[Token]]
    ) -> "Scope":
        """The targets, and every word that steps lead to from them."""
        words: set[Token] = set()
        reached = set(targets)
        while reached:
            words |= reached
            reached = {after for word in reached for after in step(word)} - words
        return cls(kind, frozenset(word.i for word in words))


def children(word: Token, labels: str, words: str = "") -> list[Token]:
    """Those with one of the labels and, if any are given, one of the words."""
    wanted = labels.split()
    found = [child for child in word.children if child.dep_ in wanted]
    return [child for child in found if child.lower_ in words.split()] if words else found


def objects(word: Token, prepositions: str) -> list[Token]:
    brought = children(word, "prep", prepositions)
    return [each for preposition in brought for each in children(preposition, "pobj pcomp")]


def holders(word: Token) -> list[Token]:
    """What follows "is likely" may hang from either word."""
    return [word, word.head] if word.dep_ in ("acomp", "attr") else [word]


def that_clauses(word: Token) -> list[Token]:
    return [c for holder in holders(word) for c in holder.rights if children(c, "mark", "that")]


def infinitives(word: Token) -> list[Token]:
    rights = (right for holder in holders(word) for right in holder.rights)
    found = (right for right in rights if right.dep_ == "xcomp" or children(right, "aux", "to"))
    # Whatever the tree says, a verb with a modal is no infinitive: "failed to A, and may B".
    return [verb for verb in found if all(left.tag_ != "MD" for left in verb.lefts)]


def beside(word: Token, offset: int) -> str:
    """A neighbouring word in lower case, or nothing at the end of the text."""
    return word.nbor(offset).lower_ if 0 <= word.i + offset < len(word.doc) else ""
