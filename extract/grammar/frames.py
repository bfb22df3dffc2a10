"""Finds each cue word's two ends with the patterns of patterns.toml."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from spacy.tokens import Token

from extract.grammar.cues import MEANINGS, Cue, cues_of
from extract.grammar.paths import check, fill, walk
from extract.tables import Table, load, share

# These are part of a pattern, so its name need not list them.
_PLAIN_ROUTES = ("", "clause", "agent", "preposition", "hyphen", "compound")


class Pattern(NamedTuple):
    """The keys are described in patterns.toml."""

    name: str
    form: str
    subject: list[str]
    object: list[str]
    reliability: float
    prepositional: bool = False
    meanings: Sequence[str] = ()
    states: str | None = None
    only: str = ""


class Frame(NamedTuple):
    """A cue and the heads of its two ends, of which one may be missing."""

    word: Token
    cue: Cue
    # The pattern and the routes that it took, such as "passive+relative_clause".
    name: str
    meaning: str
    subjects: list[Token]
    objects: list[Token]
    pattern: Pattern


def frames_of(word: Token) -> Iterator[Frame]:
    for cue, form in cues_of(word):
        for pattern in _patterns_for(form, cue.meaning, bool(cue.preposition)):
            object_route, objects = _first_filled(word, pattern.object, cue)
            if objects and walk(word, [pattern.only]):
                subject_route, subjects = _first_filled(word, pattern.subject, cue)
                routes = (r for r in (subject_route, object_route) if r not in _PLAIN_ROUTES)
                name = "+".join(dict.fromkeys([pattern.name, *routes]))
                ends = (objects, subjects) if cue.reversed else (subjects, objects)
                yield Frame(word, cue, name, pattern.states or _meaning(word, cue), *ends, pattern)


def credit(reliability: float, *names: str | None) -> tuple[str, float]:
    """A claim's source and reliability, from those of its pattern and the routes that it took."""
    pattern, *routes = dict.fromkeys(filter(None, names))
    reliability *= prod(_ROUTES.get(route, 1) for route in routes)
    return "+".join([f"pattern:{pattern}", *routes]), reliability


def _meaning(word: Token, cue: Cue) -> str:
    """An "inhibitory effect" is a decrease, and to "correlate inversely" is to oppose."""
    modifiers = walk(word, [">amod|advmod"]) if cue.meaning in ("affect", "associate") else []
    told = [c.meaning for m in modifiers for c, form in cues_of(m) if form == "modifier"]
    if len(told) != 1 or any(walk(modifier, [">conj"]) for modifier in modifiers):
        return cue.meaning
    if cue.meaning == "affect":
        return told[0]
    return {"increase": "covary", "decrease": "countervary"}.get(told[0], cue.meaning)


def _first_filled(word: Token, slots: list[str], cue: Cue) -> tuple[str, list[Token]]:
    for slot in slots:
        route, found = fill(word, str(cue.preposition) if slot == "own" else slot)
        if found:
            return route, found
    return "", []


@cache
def _patterns_for(form: str, meaning: str, prepositional: bool) -> list[Pattern]:
    return [
        pattern
        for pattern in PATTERNS
        if (pattern.form, pattern.prepositional) == (form, prepositional)
        and meaning in (pattern.meanings or [meaning])
    ]


def _patterns(table: Table) -> list[Pattern]:
    patterns = [Pattern(name, **keys) for name, keys in table["patterns"].items()]
    for pattern in patterns:
        check([pattern.only, *pattern.subject, *pattern.object])
        if pattern.form not in ("active", "passive", "action", "actor", "adjective"):
            raise KeyError(pattern.form)
        if unknown := {pattern.states, *pattern.meanings} - {None, *MEANINGS}:
            raise KeyError(unknown.pop())
    return [pattern for pattern in patterns if share(pattern.reliability)]


PATTERNS = load("grammar/patterns", _patterns)
_ROUTES = load("grammar/patterns", lambda table: {k: share(v) for k, v in table["routes"].items()})
