"""What the encoder's pair heads make of each two entities of a sentence."""

from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from extract.encoder.inputs import Array
from extract.encoder.labels import QUESTIONS
from extract.encoder.runtime import Node
from extract.notes import Mention, Passage, Sentence
from extract.relations.predicates import Statement, is_possible
from kg.schema import COMPOUNDS, MOLECULES, SYMMETRIC, sign, with_narrower


class _Head(NamedTuple):
    """The types that a question is asked of, and the predicate for each of its answers.

    A leading "<" swaps the two ends. A `vague` head tells only whether they are related.
    """

    subjects: Set[str] | None
    objects: Set[str] | None
    predicates: dict[str, str]
    vague: bool = False
    # The least chance at which its answer is worth weighing.
    least: float = 0.2


CHEMICAL_GENE = {
    **dict.fromkeys(("INHIBITOR", "ANTAGONIST", "INDIRECT-DOWNREGULATOR"), "INHIBITS"),
    **dict.fromkeys(("ACTIVATOR", "AGONIST", "INDIRECT-UPREGULATOR"), "STIMULATES"),
    **dict.fromkeys(("DIRECT-REGULATOR", "SUBSTRATE", "SUBSTRATE_PRODUCT-OF"), "INTERACTS_WITH"),
    "AGONIST-ACTIVATOR": "STIMULATES",
    "AGONIST-INHIBITOR": "INHIBITS",
    "PRODUCT-OF": "<PRODUCES",
    "PART-OF": "PART_OF",
}
_GENETIC = {"gene", "variant"}
_HEADS = {
    "chemical_gene": _Head(COMPOUNDS, {"gene"}, CHEMICAL_GENE),
    "interaction": _Head({"gene"}, {"gene"}, {"interacts": "INTERACTS_WITH"}, vague=True),
    "adverse_effect": _Head(COMPOUNDS, {"disease"}, {"causes": "CAUSES"}),
    "association": _Head(_GENETIC, {"disease"}, {"associated": "ASSOCIATED_WITH"}, vague=True),
    "correlation": _Head(
        _GENETIC,
        {"disease"},
        dict.fromkeys(QUESTIONS["correlation"][1:4], "ASSOCIATED_WITH"),
        vague=True,
    ),
    # It saw few unrelated pairs, so its faint answers are wrong as often as right.
    "predication": _Head(None, None, {p: p for p in QUESTIONS["predication"][1:]}, least=0.5),
}


class Verdicts:
    """The heads' answers for one sentence."""

    def __init__(self, pairs: Sequence[tuple[Mention, Mention]], answers: dict[str, Array]) -> None:
        self._pairs, self._answers = pairs, answers
        self._rows = {(one.node, other.node): row for row, (one, other) in enumerate(pairs)}

    def likely(self) -> Iterator[tuple[str, Statement]]:
        """Each head's best answer about a pair, where it has a fair chance."""
        asked = {q for one, other in self._pairs for q in _questions(one.type, other.type)}
        for question in (question for question in _HEADS if question in asked):
            names, folding = _folding(question)
            chances = self._answers[question] @ folding
            for row in (chances.max(1) > _HEADS[question].least).nonzero()[0].tolist():
                one, other = self._pairs[row]
                if question in _questions(one.type, other.type):
                    name = names[chances[row].argmax()]
                    subject, object_ = (other, one) if name[0] == "<" else (one, other)
                    predicate = name.removeprefix("<")
                    if is_possible(subject.type, predicate, object_.type):
                        yield question, Statement(subject, predicate, object_, sign(predicate))

    def chances(self, statement: Statement) -> dict[str, float]:
        """How likely the statement is to each head that can tell."""
        ends = statement.subject, statement.object
        found: dict[str, list[float]] = {}
        for swapped, (one, other) in enumerate((ends, ends[::-1])):
            row = self._rows.get((one.node, other.node))
            for question in _questions(one.type, other.type) if row is not None else ():
                bearing = _bearing(question, statement.predicate, statement.sign, bool(swapped))
                if bearing is not None:
                    chance = float(self._answers[question][row] @ bearing)
                    found.setdefault(question, []).append(chance)
        return {question: sum(both) / len(both) for question, both in found.items()}


def ask(passage: Passage) -> Iterator[Verdicts]:
    """The verdicts for each sentence, from one call."""
    pairs = [list(_pairs(sentence)) for sentence in passage.sentences]
    nodes: list[tuple[Node, Node]] = [(one.node, other.node) for own in pairs for one, other in own]
    answers, start = dict(zip(_HEADS, passage.reading.answers(nodes, *_HEADS), strict=True)), 0
    for own in pairs:
        rows = slice(start, start := start + len(own))
        yield Verdicts(own, {question: answers[question][rows] for question in _HEADS})


def _pairs(sentence: Sentence) -> Iterator[tuple[Mention, Mention]]:
    outer = {mention.node for mention in sentence.mentions if not mention.entity.nested}
    for one, other in permutations([m for m in sentence.mentions if m.node in outer], 2):
        if (
            not one.node.overlaps(other.node)
            and one.entity.concept.id != other.entity.concept.id
            and abs(one.node.last - other.node.last) <= _reach(one.type, other.type)
        ):
            yield one, other


@cache
def _questions(subject: str, object_: str) -> list[str]:
    """Those that are asked of two types."""
    return [
        question
        for question, head in _HEADS.items()
        if subject in (head.subjects or {subject}) and object_ in (head.objects or {object_})
    ]


@cache
def _reach(subject: str, object_: str) -> int:
    """How many words apart two types may be. Only of molecules did the heads see far pairs."""
    if not any(is_possible(subject, p, object_) for p in _HEADS["predication"].predicates):
        return 0
    return 36 if {subject, object_} <= MOLECULES else 20


@cache
def _folding(question: str) -> tuple[list[str], Array]:
    """A head's predicates, and the matrix that sums its answers into them."""
    predicates = _HEADS[question].predicates
    names = sorted({*predicates.values()})
    sums = [[predicates.get(answer) == name for name in names] for answer in QUESTIONS[question]]
    return names, np.array(sums, np.float32)


@cache
def _bearing(question: str, predicate: str, sign_: int, swapped: bool) -> Array | None:
    """Which answers, if any, bear a statement out, when asked of its ends in order or swapped."""
    head = _HEADS[question]

    def bears_out(name: str) -> bool:
        own = name.removeprefix("<")
        aligned = (own != name) == swapped or predicate in SYMMETRIC
        if head.vague or not aligned:
            return head.vague
        return own in with_narrower(predicate) or sign(own) == sign_ != 0

    bearing = [a in head.predicates and bears_out(head.predicates[a]) for a in QUESTIONS[question]]
    return np.array(bearing, np.float32) if any(bearing) else None
