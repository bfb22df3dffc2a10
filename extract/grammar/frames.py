"""Finds each cue word's two ends with the patterns of patterns.toml."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from spacy.tokens import Token

from extract.grammar.cues import Cue, cues_of
from extract.grammar.paths import GRAMMAR, fill

# These are part of a pattern, so its name need not list them.
_PLAIN_PATHS = ("", "clause", "agent", "preposition", "hyphen", "compound")


class Frame(NamedTuple):
    """A cue and the heads of its two ends, of which one may be missing."""

    word: Token
    cue: Cue
    # The pattern and the paths that it took, such as "passive+relative_clause".
    name: str
    meaning: str
    subjects: list[Token]
    objects: list[Token]


def frames_of(word: Token) -> Iterator[Frame]:
    for (cue, form), (name, pattern) in product(cues_of(word), GRAMMAR["patterns"].items()):
        if _takes(pattern, cue, form):
            subject_path, subjects = _first_filled(word, pattern["subject"], cue)
            object_path, objects = _first_filled(word, pattern["object"], cue)
            paths = [path for path in (subject_path, object_path) if path not in _PLAIN_PATHS]
            ends = (objects, subjects) if cue.reversed else (subjects, objects)
            if objects:
                meaning = pattern.get("states", cue.meaning)
                yield Frame(word, cue, "+".join([name, *paths]), meaning, *ends)


def _takes(pattern: dict[str, Any], cue: Cue, form: str) -> bool:
    return (
        pattern["form"] == form
        and ("own" in pattern["object"]) == bool(cue.preposition)
        and cue.meaning in pattern.get("meanings", [cue.meaning])
    )


def _first_filled(word: Token, slots: list[str], cue: Cue) -> tuple[str, list[Token]]:
    filled = (fill(word, str(cue.preposition) if slot == "own" else slot) for slot in slots)
    return next((found for found in filled if found[1]), ("", []))
