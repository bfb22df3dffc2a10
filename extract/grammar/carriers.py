"""The words of phrases.toml, which pass a statement on to what they are about."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Token

from extract.grammar.cues import DIRECTIONS, change_of, look_up
from extract.grammar.inflection import inflected
from extract.grammar.paths import check
from extract.tables import Table, load

# The groups that name a gene by those who lack it, and a drug by those who take it.
LACKING, TREATED = frozenset({"knockout", "lacker"}), frozenset({"recipient", "arm"})
_CHANGED = [">prep:of >pobj", ">prep:in >pobj", ">dobj"]


class Carrier(NamedTuple):
    """The keys are described in phrases.toml."""

    group: str
    polarity: int
    paths: list[str]
    types: Sequence[str] = ()
    modifiers: bool = True
    also_itself: bool = False
    lacking: bool = False
    aspect: str | None = None


def carriers_of(word: Token) -> list[Carrier]:
    if carriers := look_up(word, _NOUNS):
        return carriers
    if change := change_of(word):
        return [Carrier("direction", DIRECTIONS[change.meaning], _CHANGED, aspect=change.aspect)]
    return []


def polarity_of(adjective: Token) -> int | None:
    """1 for "raised", -1 for "defective", 0 for "mutant", and None for any other."""
    before = adjective.doc[max(adjective.i - 2, 0) : adjective.i]
    if adjective.lower_ == "negative" and "dominant" in before.text.lower():
        return -1
    if adjective.lower_ in _ADJECTIVES:
        return _ADJECTIVES[adjective.lower_]
    return DIRECTIONS[change.meaning] if (change := change_of(adjective)) else None


def _nouns(table: Table) -> dict[str, list[Carrier]]:
    carriers = defaultdict(list)
    for group, keys in table["nouns"].items():
        own = {key: value for key, value in keys.items() if key not in ("words", "prepositions")}
        paths = [f">prep:{word} >pobj" for word in keys.get("prepositions", "").split()]
        carrier = Carrier(group, **own | {"paths": paths + own.get("paths", [])})
        check(carrier.paths)
        if carrier.polarity not in (-1, 0, 1):
            raise ValueError(f"the polarity of {group} should be 1, -1 or 0")
        for word in inflected(keys["words"].lower()):
            carriers[word].append(carrier)
    return dict(carriers)


def _adjectives(table: Table) -> dict[str, int]:
    polarities = {"less": -1, "changed": 0}
    return {w: polarities[k] for k, words in table["adjectives"].items() for w in words.split()}


_NOUNS = load("grammar/phrases", _nouns)
_ADJECTIVES = load("grammar/phrases", _adjectives)
