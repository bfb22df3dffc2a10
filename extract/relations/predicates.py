"""Turns a meaning and two referents into a predicate, or vetoes the pair by its types."""

from functools import cache
from itertools import product
from typing import NamedTuple

from extract.grammar.carriers import LACKING, TREATED
from extract.grammar.cues import ASPECTS, DIRECTIONS
from extract.grammar.phrases import Referent
from extract.notes import Mention
from extract.tables import Table, load
from kg.schema import ENTITY_TYPES, MOLECULES, PREDICATES, SYMMETRIC, sign
from kg.vocabulary import semantic_types

_DIRECTIONS = {
    **DIRECTIONS,
    **dict.fromkeys(("cause", "worsen", "predispose"), 1),
    **dict.fromkeys(("treat", "prevent", "improve", "harm"), -1),
}
BY_DIRECTION = {1: "increase", -1: "decrease", 0: "affect"}
_BY_RISK = {1: "predispose", -1: "prevent"}
_CORRELATIONS = {"covary": 1, "countervary": -1}
_MUTUAL = ("associate", "coexist", "compare")


class Statement(NamedTuple):
    subject: Mention
    predicate: str
    object: Mention
    sign: int
    # "amount" or "activity", where the text says which of the object's changes.
    aspect: str | None = None


class _Kind(NamedTuple):
    name: str
    type: str
    semantic_types: frozenset[str]
    endings: tuple[str, ...]


def state(subject: Referent, meaning: str, object_: Referent) -> Statement | None:
    """What follows for the things themselves: "loss of A reduces B" is "A increases B"."""
    first, second = subject.mention, object_.mention
    if first.entity.concept.id == second.entity.concept.id or first.node == second.node:
        return None
    meaning, direction = _net_meaning(subject, meaning, object_)
    orders = [(first, second), (second, first)] if meaning in _MUTUAL else [(first, second)]
    for one, other in orders:
        if row := _TABLE.get((_kind(one), meaning, _kind(other))):
            predicate = row.removeprefix("<")
            if row.startswith("<"):
                one, other = other, one
            changed = second.type in MOLECULES and meaning in (*_DIRECTIONS, "affect")
            aspect = next((name for name in ASPECTS if changed and name in object_.through), None)
            direction = sign(predicate) if direction is None else direction
            return Statement(one, predicate, other, direction, aspect)
    return None


def _net_meaning(subject: Referent, meaning: str, object_: Referent) -> tuple[str, int | None]:
    """The meaning left once the phrases have had their say, and its sign if it has its own."""
    meaning = _in_context(subject, meaning, object_)
    polarity = subject.polarity * object_.polarity
    of_disease, of_risk = object_.mention.type == "disease", "risk" in object_.through
    if meaning in _CORRELATIONS:
        return "associate", _CORRELATIONS[meaning] * polarity
    if meaning == "associate" and polarity and (subject.is_directed or object_.is_directed):
        return (_BY_RISK[polarity], None) if of_risk and object_.graded else (meaning, polarity)
    if meaning not in _DIRECTIONS or (meaning == "improve" and not of_disease):
        return meaning, None
    direction = _DIRECTIONS[meaning] * polarity
    if of_disease and subject.polarity < 0 and meaning not in DIRECTIONS:
        # That the loss of A causes or cures a disease is not A's doing.
        return "associate", direction
    if of_disease and subject.polarity == 0 and meaning in ("cause", "predispose"):
        # That a mutation in A causes one is told of A.
        return meaning, 0
    if of_risk and direction:
        return _BY_RISK[direction], None
    is_plain = polarity == 1 and "direction" not in object_.through
    return meaning if is_plain else BY_DIRECTION[direction], None


def _in_context(subject: Referent, meaning: str, object_: Referent) -> str:
    """Some cues tell of a cause only beside certain phrases."""
    if meaning in ("mediate", "produce") and "direction" in object_.through:
        return "cause"
    is_outcome = object_.is_directed or object_.mention.type == "disease"
    if meaning in ("have", "suffer") and subject.through & LACKING and is_outcome:
        return "cause"
    if meaning == "suffer" and subject.through & TREATED:
        return "side_effect"
    return "affect" if meaning == "mediate" else meaning


def _kind(mention: Mention) -> str:
    concept = mention.entity.concept
    for kind in _KINDS:
        if kind.type == concept.type and (
            not kind.semantic_types.isdisjoint(concept.semantic_types)
            if concept.semantic_types
            else concept.name.lower().endswith(kind.endings)
        ):
            return kind.name
    return concept.type


def is_possible(subject: str, predicate: str, object_: str) -> bool:
    """Whether any meaning lets entities of these types take the predicate."""
    return (subject, predicate, object_) in _possible() or (
        predicate in SYMMETRIC and (object_, predicate, subject) in _possible()
    )


@cache
def _possible() -> set[tuple[str, str, str]]:
    types = {kind.name: kind.type for kind in _KINDS}
    return {
        (other, row[1:], one) if row.startswith("<") else (one, row, other)
        for (first, _, second), row in _TABLE.items()
        for one, other in [(types.get(first, first), types.get(second, second))]
    }


def _kinds(data: Table) -> list[_Kind]:
    return [
        _Kind(name, keys["type"], frozenset(keys["semantic_types"].split()), (*endings.split(),))
        for name, keys in data["kinds"].items()
        for endings in [keys.get("endings", "")]
    ]


def _table(data: Table) -> dict[tuple[str, str, str], str]:
    def kinds(written: str) -> list[str]:
        names = [k for name in written.split("|") for k in data["groups"].get(name, name).split()]
        for name in names:
            if name not in (*ENTITY_TYPES, *data["kinds"], semantic_types.abbreviation(name)):
                raise KeyError(name)
        return names

    table: dict[tuple[str, str, str], str] = {}
    for meaning, rows in data["meanings"].items():
        for row in rows:
            if len(parts := row.split()) != 3 or parts[1].removeprefix("<") not in PREDICATES:
                raise ValueError(f"{row!r} is not 'subjects PREDICATE objects'")
            for one, other in product(kinds(parts[0]), kinds(parts[2])):
                table.setdefault((one, meaning, other), parts[1])
    return table


_KINDS = load("relations/predicates", _kinds)
_TABLE = load("relations/predicates", _table)
