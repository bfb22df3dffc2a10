"""Finds each cue word's two ends with the patterns of patterns.toml."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from spacy.tokens import Token

from extract.grammar.cues import MEANINGS, Cue, cues_of
from extract.grammar.paths import WORDS, check, fill, walk
from extract.tables import Table, load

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
    needs: str | None = None
    modality: str = "cue"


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
            if objects and _applies(pattern, word):
                subject_route, subjects = _first_filled(word, pattern.subject, cue)
                routes = (r for r in (subject_route, object_route) if r not in _PLAIN_ROUTES)
                name = "+".join(dict.fromkeys([pattern.name, *routes]))
                ends = (objects, subjects) if cue.reversed else (subjects, objects)
                yield Frame(word, cue, name, pattern.states or _meaning(word, cue), *ends, pattern)


def _applies(pattern: Pattern, word: Token) -> bool:
    return bool(walk(word, [pattern.only])) and (
        pattern.needs is None or any(token.lower_ in WORDS[pattern.needs] for token in word.sent)
    )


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
        # Drugs given together interact only as the patterns made for them say.
        and (meaning in pattern.meanings or not (pattern.meanings or meaning == "combine"))
    ]


def _patterns(table: Table) -> list[Pattern]:
    patterns = [Pattern(name, **keys) for name, keys in table["patterns"].items()]
    for pattern in patterns:
        check([pattern.only, *pattern.subject, *pattern.object])
        for value, known in (
            (pattern.form, ("active", "passive", "action", "actor", "adjective")),
            (pattern.modality, ("cue", "sentence", "none")),
            (pattern.needs, (None, *WORDS)),
            *((meaning, (None, *MEANINGS)) for meaning in (pattern.states, *pattern.meanings)),
        ):
            if value not in known:
                raise KeyError(value)
    return [pattern for pattern in patterns if pattern.reliability > 0]


PATTERNS = load("grammar/patterns", _patterns)
