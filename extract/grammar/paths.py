"""Walks the dependency tree along the paths of patterns.toml."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from spacy.tokens import Token

from extract.grammar.inflection import inflected
from extract.tables import load

_STEP = re.compile(r"([?!]?)([<>]?)([\w|]+)(?::(.+))?")
GRAMMAR = load("grammar/patterns")


class _Step(NamedTuple):
    guard: str
    direction: str
    labels: list[str]
    words: frozenset[str]


def fill(word: Token, slot: str, seen: tuple[Token, ...] = ()) -> tuple[str, list[Token]]:
    """The words in one of a word's slots, and the name of the path that led to them."""
    # The treebank hangs an adjective's preposition now from it, now from its verb.
    preposition = [f">prep:{slot} >pobj", f"<acomp >prep:{slot} >pobj"]
    paths = GRAMMAR["slots"].get(slot) or {"preposition": preposition}
    for name, options in paths.items() if word not in seen else ():
        if found := walk(word, options, (*seen, word)):
            return name, found
    return "", []


def walk(start: Token, paths: Iterable[str], seen: tuple[Token, ...] = ()) -> list[Token]:
    """Where the first path that leads anywhere ends."""
    for path in paths:
        reached = [start]
        for step in _parse(path):
            if not (reached := [after for word in reached for after in _take(word, step, seen)]):
                break
        else:
            return reached
    return []


def with_later(head: Token) -> list[Token]:
    """A word and the conjuncts that follow it."""
    return [head, *(conjunct for conjunct in head.conjuncts if conjunct.i > head.i)]


def _take(word: Token, step: _Step, seen: tuple[Token, ...]) -> list[Token]:
    if step.direction == ">":
        reached = [child for child in word.children if child.dep_ in step.labels]
    elif step.direction == "<":
        reached = [word.head] if word.dep_ in step.labels else []
    else:
        return fill(word, step.labels[0], seen)[1]
    if step.words:
        reached = [token for token in reached if token.lower_ in step.words]
    if step.guard:
        return [word] if bool(reached) == (step.guard == "?") else []
    return reached


@cache
def _parse(path: str) -> list[_Step]:
    steps = []
    for written in path.split():
        step = _STEP.fullmatch(written)
        assert step, f"{written!r} is no step"
        guard, direction, labels, words = step.groups("")
        listed = inflected(GRAMMAR["words"][words[1:]]) if words[:1] == "@" else words.split("|")
        steps.append(_Step(guard, direction, labels.split("|"), frozenset(filter(None, listed))))
    return steps
