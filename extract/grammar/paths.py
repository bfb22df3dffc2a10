"""Walks the dependency tree along the paths of patterns.toml."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from spacy.tokens import Token

from extract.encoder.labels import DEPENDENCIES
from extract.grammar.inflection import inflected
from extract.tables import Table, load

_STEP = re.compile(r"([?!]?)([<>=]?)([\w|]*)(?::(.+))?")
# Slots inside slots. Each may try several routes, so the work multiplies with the depth.
_DEEPEST = 8
_LABELS = {*DEPENDENCIES, "ROOT"}


class Step(NamedTuple):
    guard: str
    direction: str
    labels: tuple[str, ...]
    words: frozenset[str]


def fill(word: Token, slot: str, seen: tuple[Token, ...] = ()) -> tuple[str, list[Token]]:
    """The words in one of a word's slots, and the name of the route that led to them."""
    for route, paths in _routes(slot).items() if word not in seen and len(seen) < _DEEPEST else ():
        if found := walk(word, paths, (*seen, word)):
            return route, found
    return "", []


def walk(start: Token, paths: Iterable[str], seen: tuple[Token, ...] = ()) -> list[Token]:
    """Where the first path that leads anywhere ends."""
    for path in paths:
        reached = [start]
        for step in steps(path):
            if not (reached := _take(reached, step, seen)):
                break
        else:
            return reached
    return []


def with_later(head: Token) -> list[Token]:
    """A word and the conjuncts that follow it."""
    later = [child for child in head.rights if child.dep_ == "conj"]
    for conjunct in later:
        later.extend(child for child in conjunct.rights if child.dep_ == "conj")
    return [head, *sorted(later)]


def _take(starts: list[Token], step: Step, seen: tuple[Token, ...]) -> list[Token]:
    guard, direction, labels, words = step
    if guard:
        tried = Step("", direction, labels, words)
        return [word for word in starts if bool(_take([word], tried, seen)) == (guard == "?")]
    if direction == ">":
        reached = [child for word in starts for child in word.children if child.dep_ in labels]
    elif direction == "<":
        reached = [word.head for word in starts if word.dep_ in labels]
    elif direction == "=":
        reached = [word for word in starts if word.tag_ in labels] if labels else starts
    else:
        reached = [end for word in starts for end in fill(word, labels[0], seen)[1]]
    return [word for word in reached if word.lower_ in words] if words and reached else reached


@cache
def steps(path: str) -> list[Step]:
    parsed = []
    for written in path.split():
        step = _STEP.fullmatch(written)
        guard, direction, named, words = step.groups("") if step else ("",) * 4
        labels = tuple(filter(None, named.split("|")))
        if direction != "=" and (not labels or (direction and not _LABELS.issuperset(labels))):
            raise ValueError(f"{written!r} is no step of a path")
        listed = (_WORDS[w[1:]] if w[0] == "@" else [w] for w in words.lower().split("|") if w)
        parsed.append(Step(guard, direction, labels, frozenset().union(*listed)))
    return parsed


@cache
def _routes(slot: str) -> dict[str, list[str]]:
    """Any name but a slot's is a preposition, which may hang from a verb or its adjective."""
    paths = [f">prep:{slot} >pobj", f"<acomp >prep:{slot} >pobj", f"?>prt:{slot} >dobj"]
    return _SLOTS.get(slot) or {"preposition": paths}


def _checked_slots(table: Table) -> dict[str, dict[str, list[str]]]:
    slots: dict[str, dict[str, list[str]]] = table["slots"]
    for routes in slots.values():
        for paths in routes.values():
            check(paths)
    return slots


def check(paths: list[str]) -> None:
    if not isinstance(paths, list):
        raise TypeError(f"{paths!r} should be a list")
    for path in paths:
        steps(path)


_WORDS = load(
    "grammar/patterns", lambda t: {name: inflected(words) for name, words in t["words"].items()}
)
_SLOTS = load("grammar/patterns", _checked_slots)
