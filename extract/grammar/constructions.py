"""Finds the relations that the grammar states with no cue word: "patients with gout"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from spacy.tokens import Token

from extract.grammar.cues import MEANINGS
from extract.grammar.paths import check, steps, walk
from extract.tables import Table, load, share


class Construction(NamedTuple):
    """The keys are described in patterns.toml."""

    name: str
    meaning: str
    paths: list[str]
    reliability: float
    reversed: bool = False
    start: Sequence[str] = ()
    end: Sequence[str] = ()
    kin: bool = False
    denies: bool = False
    asserted: bool = False


# A path's first step: its direction, its label, and the word that it needs or "".
_Opening = tuple[str, str, str]


def constructions_of(word: Token) -> Iterator[tuple[Construction, Token]]:
    """Each construction that starts at the word, with a word where it ends."""
    neighbours = [("<", word.dep_, word.head), *((">", c.dep_, c) for c in word.children)]
    fitting = {
        (construction.name, path): construction
        for direction, label, neighbour in neighbours
        for needed in ("", neighbour.lower_)
        for construction, path in _BY_OPENING.get((direction, label, needed), ())
    }
    ends = {path: walk(word, [path]) for path in {path for _, path in fitting}}
    for (_, path), construction in fitting.items():
        for end in ends[path]:
            yield construction, end


def _constructions(table: Table) -> list[Construction]:
    constructions = [Construction(name, **keys) for name, keys in table["constructions"].items()]
    for construction in constructions:
        check(construction.paths)
        if construction.meaning not in MEANINGS:
            raise KeyError(construction.meaning)
    return [construction for construction in constructions if share(construction.reliability)]


def _by_opening(table: Table) -> dict[_Opening, list[tuple[Construction, str]]]:
    index = defaultdict(list)
    for construction in _constructions(table):
        for path in construction.paths:
            moves = [s for s in steps(path) if s.direction != "=" and s.guard != "!"]
            if not moves or not moves[0].direction:
                raise ValueError(f"{path!r} should begin with a step up or down")
            first = moves[0]
            for opening in product([first.direction], first.labels, first.words or [""]):
                index[opening].append((construction, path))
    return dict(index)


_BY_OPENING = load("grammar/patterns", _by_opening)
