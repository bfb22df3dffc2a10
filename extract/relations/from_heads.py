"""Relations that the encoder's pair heads see between two entities of a sentence."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

from spacy.tokens import Token

from extract.encoder.labels import QUESTIONS
from extract.grammar.cues import cues_of, spelling
from extract.grammar.modality import is_hedged, is_negated
from extract.notes import Mention, Passage, Sentence
from extract.relations.predicates import Statement, is_possible
from extract.relations.proposals import Proposal
from kg.schema import sign


class _Head(NamedTuple):
    """The types that a question was trained on, and the predicate for each answer that we use."""

    subjects: set[str] | None
    objects: set[str] | None
    predicates: dict[str, str]
    trust: float
    # Learned from whole documents, a head takes any two names near each other for related.
    needs_cue: bool = False


_COMPOUNDS = {"drug", "metabolite", "chemical"}
_HEADS = {
    "chemical_gene": _Head(
        _COMPOUNDS,
        {"gene"},
        {
            **dict.fromkeys(("INHIBITOR", "ANTAGONIST", "INDIRECT-DOWNREGULATOR"), "INHIBITS"),
            **dict.fromkeys(("ACTIVATOR", "AGONIST", "INDIRECT-UPREGULATOR"), "STIMULATES"),
            **dict.fromkeys(("DIRECT-REGULATOR", "SUBSTRATE"), "INTERACTS_WITH"),
        },
        0.7,
    ),
    "interaction": _Head({"gene"}, {"gene"}, {"interacts": "INTERACTS_WITH"}, 0.6),
    "adverse_effect": _Head(_COMPOUNDS, {"disease"}, {"causes": "CAUSES"}, 0.55, needs_cue=True),
    "correlation": _Head(
        {"gene", "variant"},
        {"disease"},
        dict.fromkeys(("Association", "Positive_Correlation"), "ASSOCIATED_WITH"),
        0.55,
        needs_cue=True,
    ),
    "predication": _Head(None, None, {p: p for p in QUESTIONS["predication"][1:]}, 0.6),
}
_LEAST_CHANCE = 0.4
_FARTHEST = 25


def propose(passage: Passage) -> dict[int, list[Proposal]]:
    """Proposals by the place of their sentence in the passage."""
    asked = [
        (place, pair)
        for place, sentence in enumerate(passage.sentences)
        for pair in _pairs(sentence)
    ]
    answers = passage.reading.answers([(one.node, other.node) for _, (one, other) in asked])
    proposals = defaultdict(list)
    for question, head in _HEADS.items():
        for predicate in dict.fromkeys(head.predicates.values()):
            meant = [head.predicates.get(answer) == predicate for answer in QUESTIONS[question]]
            chances = answers[question][:, meant].sum(1)
            for row in (chances > _LEAST_CHANCE).nonzero()[0]:
                place, (subject, object_) = asked[row]
                if _fits(head, subject.type, predicate, object_.type):
                    statement = Statement(subject, predicate, object_, sign(predicate))
                    confidence = float(chances[row]) * head.trust
                    proposal = _proposal(passage.sentences[place], statement, confidence, question)
                    if proposal.cue or not head.needs_cue:
                        proposals[place].append(proposal)
    return proposals


def _pairs(sentence: Sentence) -> Iterator[tuple[Mention, Mention]]:
    outer = {mention.node for mention in sentence.mentions if not mention.entity.nested}
    # The A of "blocks A-induced B" is not what is blocked.
    causes = {word.i for f in sentence.frames if "hyphenated" in f.name for word in f.subjects}
    for one, other in permutations([m for m in sentence.mentions if m.node in outer], 2):
        if (
            one.node != other.node
            and one.entity.concept.id != other.entity.concept.id
            and abs(one.node.last - other.node.last) <= _FARTHEST
            and _is_worth_asking(one.type, other.type)
            and not any(map(other.covers, causes))
        ):
            yield one, other


@cache
def _is_worth_asking(subject: str, object_: str) -> bool:
    return any(
        _fits(head, subject, predicate, object_)
        for head in _HEADS.values()
        for predicate in head.predicates.values()
    )


def _fits(head: _Head, subject: str, predicate: str, object_: str) -> bool:
    return (
        subject in (head.subjects or {subject})
        and object_ in (head.objects or {object_})
        and is_possible(subject, predicate, object_)
    )


def _proposal(sentence: Sentence, statement: Statement, confidence: float, head: str) -> Proposal:
    """The words on the path between the two ends tell the cue, the negation and the hedging."""
    ends = statement.subject, statement.object
    path = _path(*(sentence.head(end.node) for end in ends))
    cue = next((word for word in path if cues_of(word)), None)
    negated = any(map(is_negated, path)) or any(end.entity.negated for end in ends)
    hedged = is_hedged(path[0] if cue is None else cue)
    return Proposal(
        statement,
        negated,
        hedged,
        confidence,
        None if cue is None else spelling(cue),
        f"head:{head}",
    )


def _path(one: Token, other: Token) -> list[Token]:
    """The words that join two others, from the highest down."""
    above_one, above_other = [one, *one.ancestors], [other, *other.ancestors]
    top = next(word for word in above_one if word in above_other)
    sides = (above[: above.index(top)][::-1] for above in (above_other, above_one))
    return [top, *(word for side in sides for word in side)]
