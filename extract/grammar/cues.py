"""The cue lexicon: which words state a relation, in what sense, and in what grammatical form."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from spacy.tokens import Token

from extract.grammar.inflection import forms, nominalisations
from extract.tables import Table, load

T = TypeVar("T")

DIRECTIONS = {"increase": 1, "decrease": -1}
ASPECTS = ("activity", "amount")
# The tags that a word of each list may have, and its form as patterns.toml names it.
_FORMS = {
    "verbs": {},
    "actions": {"NOUN": "action"},
    "actors": {"NOUN": "actor"},
    "adjectives": {"ADJ": "adjective"},
    "modifiers": dict.fromkeys(("ADJ", "ADV", "VERB"), "modifier"),
}
_FUNCTION_WORDS = ("PUNCT", "ADP", "DET", "NUM", "CCONJ", "SYM", "PART", "PRON")
# These make one word with the next even where no hyphen joins them.
_FIRST_HALVES = ("up", "down", "risk", "side", "adverse", "inverse", "cross")


class Cue(NamedTuple):
    meaning: str
    # The list that holds it: verbs, actions, actors, adjectives or modifiers.
    part: str
    preposition: str | None
    reversed: bool
    aspect: str | None = None


def look_up(word: Token, table: Mapping[str, T]) -> T | None:
    """The word's entry, or that of the whole if it is the end of "down-regulates"."""
    first = _first_half(word)
    return (first is not None and table.get(first.lower_ + word.lower_)) or table.get(word.lower_)


def _first_half(word: Token) -> Token | None:
    if not word.i:
        return None
    before = word.doc[word.i - 1]
    if (lower := before.lower_) == "-" and word.i > 1:
        return word.doc[word.i - 2]
    return before if lower in _FIRST_HALVES else None


def spelling(word: Token) -> str:
    """The cue as the text has it."""
    first = _first_half(word)
    whole = first is not None and first.lower_ + word.lower_ in _CUES
    return word.doc[first.i if first is not None and whole else word.i : word.i + 1].text.lower()


def cues_of(word: Token) -> list[tuple[Cue, str]]:
    """Each sense that the word can have here, with its form as patterns.toml names it."""
    if word.pos_ in _FUNCTION_WORDS or not (cues := look_up(word, _CUES)):
        return []
    voice = _voice(word) if any(cue.part == "verbs" for cue in cues) else None
    return [
        (cue, form)
        for cue in cues
        if (form := voice if cue.part == "verbs" else _FORMS[cue.part].get(word.pos_))
    ]


def change_of(word: Token) -> Cue | None:
    """The word's sense of increase or decrease, if it has one that needs no preposition."""
    senses = (cue for cue, form in cues_of(word) if form != "modifier" and not cue.preposition)
    return next((cue for cue in senses if cue.meaning in DIRECTIONS), None)


def _voice(word: Token) -> str | None:
    # The tree is believed too, since the tagger takes rare verbs for nouns.
    if word.pos_ == "VERB" or any(child.dep_ in ("nsubj", "dobj") for child in word.children):
        return "passive" if _is_passive(word) else "active"
    return "passive" if word.pos_ == "ADJ" and word.lower_.endswith("ed") else None


def _is_passive(verb: Token) -> bool:
    if verb.tag_ not in ("VBN", "VBD"):
        return False
    children = {child.dep_ for child in verb.children}
    if "dobj" in children:
        return False
    if children & {"auxpass", "agent", "nsubjpass"} or verb.dep_ in ("acl", "amod"):
        return True
    if children & {"aux", "nsubj"}:
        return False
    return _is_passive(verb.head) if verb.dep_ == "conj" else verb.tag_ == "VBN"


def entries(table: Table) -> Iterator[tuple[str, Cue]]:
    """Each base form of a cues.toml, with its sense."""
    for meaning, own in table.items():
        plain = {part: listed for part, listed in own.items() if part not in ASPECTS}
        for aspect, parts in ((None, plain), *((name, own.get(name, {})) for name in ASPECTS)):
            for part, listed in parts.items():
                if part not in _FORMS:
                    raise KeyError(part)
                for entry in filter(None, map(str.strip, re.split("[,\n]", listed.lower()))):
                    word, _, preposition = entry.removeprefix("<").partition(" ")
                    cue = Cue(meaning, part, preposition or None, entry[0] == "<", aspect)
                    yield word.replace("-", ""), cue


def _by_spelling(table: Table) -> dict[str, tuple[Cue, ...]]:
    cues: dict[str, dict[Cue, None]] = defaultdict(dict)
    for word, cue in entries(table):
        if cue.meaning not in MEANINGS:
            raise KeyError(cue.meaning)
        for form in forms(word):
            cues[form][cue] = None
        if cue.part == "verbs":
            action = cue._replace(part="actions")
            for noun in nominalisations(word):
                cues[noun][action] = None
    return {form: tuple(senses) for form, senses in cues.items()}


MEANINGS = load("relations/predicates", lambda table: frozenset(table["meanings"]))
_CUES = load("grammar/cues", _by_spelling)
