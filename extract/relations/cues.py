"""The cue lexicon: which words state a relation, in what sense, and in what grammatical form."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from spacy.tokens import Token

from extract.inflection import forms
from extract.relations.data import load

_PREFIXES = frozenset("up down co over de trans re hyper knock".split())


class Cue(NamedTuple):
    meaning: str
    # The list that holds it: verbs, actions, actors or adjectives.
    part: str
    preposition: str | None
    reversed: bool


def spelling(word: Token) -> str:
    """The word in lower case, with a prefix closed up, as in "down-regulates"."""
    before = [token.lower_ for token in word.doc[max(word.i - 2, 0) : word.i]]
    if before[1:] == ["-"] and before[0] in _PREFIXES:
        return before[0] + word.lower_
    return before[-1] + word.lower_ if before[-1:] in (["up"], ["down"]) else word.lower_


def cues_of(word: Token) -> list[tuple[Cue, str]]:
    """Each sense that the word can have here, with its form as patterns.toml names it."""
    found = []
    for cue in _cues().get(spelling(word), ()):
        if cue.part == "verbs" and word.pos_ == "VERB":
            found.append((cue, "passive" if _is_passive(word) else "active"))
        elif cue.part in ("actions", "actors") and word.pos_ == "NOUN":
            found.append((cue, cue.part[:-1]))
        elif cue.part == "adjectives" and word.pos_ == "ADJ":
            found.append((cue, "adjective"))
    return found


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
    for meaning, parts in load("cues").items():
        for part, entries in parts.items():
            for entry in map(str.strip, entries.split(",")):
                word, _, preposition = entry.removeprefix("<").partition(" ")
                for form in forms(word):
                    cues[form].append(Cue(meaning, part, preposition or None, entry[0] == "<"))
    return dict(cues)
