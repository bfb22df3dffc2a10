"""Turns a meaning and two referents into a predicate, or vetoes the pair by its types."""

from functools import cache
from itertools import product
from typing import NamedTuple

from extract.grammar.phrases import Referent
from extract.notes import Mention
from extract.tables import load
from kg.schema import SYMMETRIC, sign

_DIRECTIONS = {"increase": 1, "cause": 1, "worsen": 1, "predispose": 1}
_DIRECTIONS |= {"decrease": -1, "treat": -1, "prevent": -1, "improve": -1}
BY_DIRECTION = {1: "increase", -1: "decrease", 0: "affect"}
_MUTUAL = ("associate", "coexist", "compare")


class Statement(NamedTuple):
    subject: Mention
    predicate: str
    object: Mention
    sign: int


def state(subject: Referent, meaning: str, object_: Referent) -> Statement | None:
    """What follows for the things themselves: "loss of A reduces B" is "A increases B"."""
    first, second = subject.mention, object_.mention
    if first.entity.concept.id == second.entity.concept.id or first.node == second.node:
        return None
    polarity = subject.polarity * object_.polarity
    direction = None
    if meaning in ("cause", "predispose") and second.type == "disease" and subject.polarity < 1:
        # That a mutation in A causes a disease is told of A; that its loss does is not its doing.
        meaning, direction = "associate" if subject.polarity else meaning, polarity
    elif meaning == "improve" and second.type != "disease":
        pass
    elif meaning in _DIRECTIONS and (polarity != 1 or "direction" in object_.through):
        meaning = BY_DIRECTION[_DIRECTIONS[meaning] * polarity]
    if "risk" in object_.through and meaning in (*_DIRECTIONS, "associate"):
        rises = _DIRECTIONS.get(meaning, polarity)
        meaning = {1: "predispose", -1: "prevent"}.get(rises, meaning)
    orders = [(first, second), (second, first)] if meaning in _MUTUAL else [(first, second)]
    for one, other in orders:
        if row := _table().get((one.type, meaning, other.type)):
            predicate = row.removeprefix("<")
            ends = (other, one) if row.startswith("<") else (one, other)
            return Statement(
                ends[0], predicate, ends[1], sign(predicate) if direction is None else direction
            )
    return None


def is_possible(subject: str, predicate: str, object_: str) -> bool:
    """Whether any meaning lets entities of these types take the predicate."""
    return (subject, predicate, object_) in _possible() or (
        predicate in SYMMETRIC and (object_, predicate, subject) in _possible()
    )


@cache
def _possible() -> set[tuple[str, str, str]]:
    return {
        (other, row[1:], one) if row.startswith("<") else (one, row, other)
        for (one, _, other), row in _table().items()
    }


@cache
def _table() -> dict[tuple[str, str, str], str]:
    data = load("relations/predicates")

    def types(written: str) -> list[str]:
        return [t for name in written.split("|") for t in data["groups"].get(name, name).split()]

    table: dict[tuple[str, str, str], str] = {}
    for meaning, rows in data["meanings"].items():
        for subjects, predicate, objects in map(str.split, rows):
            for one, other in product(types(subjects), types(objects)):
                table.setdefault((one, meaning, other), predicate)
    return table
