"""The cue lexicon: which words state a relation, in what sense, and in what grammatical form."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from spacy.tokens import Token

from extract.grammar.inflection import forms
from extract.tables import load

T = TypeVar("T")

DIRECTIONS = {"increase": 1, "decrease": -1}
# These make one word with the next even where no hyphen joins them.
_FIRST_HALVES = ("up", "down", "risk", "side", "adverse")


class Cue(NamedTuple):
    meaning: str
    # The list that holds it: verbs, actions, actors or adjectives.
    part: str
    preposition: str | None
    reversed: bool


def look_up(word: Token, table: Mapping[str, T]) -> T | None:
    """The word's entry, or that of the whole if it is the end of "down-regulates"."""
    first = _first_half(word)
    return (first is not None and table.get(first.lower_ + word.lower_)) or table.get(word.lower_)


def _first_half(word: Token) -> Token | None:
    before = word.doc[word.i - 1] if word.i else word
    if before.text == "-" and word.i > 1:
        return word.doc[word.i - 2]
    return before if before.lower_ in _FIRST_HALVES else None


def spelling(word: Token) -> str:
    """The cue as the text has it."""
    first = _first_half(word)
    whole = first is not None and first.lower_ + word.lower_ in _cues()
    return word.doc[first.i if first is not None and whole else word.i : word.i + 1].text.lower()


def cues_of(word: Token) -> list[tuple[Cue, str]]:
    """Each sense that the word can have here, with its form as patterns.toml names it."""
    found = []
    for cue in look_up(word, _cues()) or ():
        if cue.part == "verbs" and _is_verb(word):
            found.append((cue, "passive" if _is_passive(word) else "active"))
        elif cue.part == "verbs" and word.pos_ == "ADJ" and word.lower_.endswith("ed"):
            found.append((cue, "passive"))
        elif cue.part in ("actions", "actors") and word.pos_ == "NOUN":
            found.append((cue, cue.part[:-1]))
        elif cue.part == "adjectives" and word.pos_ == "ADJ":
            found.append((cue, "adjective"))
    return found


def direction_of(word: Token) -> int | None:
    """1 for a word of increase, and -1 for one of decrease."""
    return next((DIRECTIONS[c.meaning] for c, _ in cues_of(word) if c.meaning in DIRECTIONS), None)


def _is_verb(word: Token) -> bool:
    """The tree is believed too, since the tagger takes rare verbs for nouns."""
    return word.pos_ == "VERB" or any(child.dep_ in ("nsubj", "dobj") for child in word.children)


def _is_passive(verb: Token) -> bool:
    children = {child.dep_ for child in verb.children}
    if verb.tag_ not in ("VBN", "VBD") or "dobj" in children:
        return False
    if children & {"auxpass", "agent", "nsubjpass"} or verb.dep_ in ("acl", "amod"):
        return True
    if children & {"aux", "nsubj"}:
        return False
    return _is_passive(verb.head) if verb.dep_ == "conj" else verb.tag_ == "VBN"


@cache
def _cues() -> dict[str, list[Cue]]:
    cues = defaultdict(list)
    for meaning, parts in load("grammar/cues").items():
        for part, entries in parts.items():
            for entry in map(str.strip, entries.split(",")):
                word, _, preposition = entry.removeprefix("<").partition(" ")
                for form in forms(word.replace("-", "")):
                    cues[form].append(Cue(meaning, part, preposition or None, entry[0] == "<"))
    return dict(cues)
