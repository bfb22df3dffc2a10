"""Relations that the encoder's pair heads see between two entities of a sentence."""

from collections.abc import Iterator

from spacy.tokens import Token

from extract.grammar.cues import DIRECTIONS, cues_of, spelling
from extract.grammar.modality import is_hedged, is_negated
from extract.notes import Mention, Sentence
from extract.relations.heads import Verdicts
from extract.relations.predicates import Statement
from extract.relations.proposals import Proposal
from kg.schema import MOLECULES

_BETTERING = ("improv", "ameliorat", "normali", "correct", "optimi", "benefi")


def propose(sentence: Sentence, verdicts: Verdicts) -> Iterator[Proposal]:
    """The words on the path between the two ends tell the cue and the hedging."""
    for question, statement in verdicts.likely():
        path = _path(sentence.head(statement.subject.node), sentence.head(statement.object.node))
        if _is_within_reach(question, statement, path, sentence):
            cue = next((word for word in path if cues_of(word)), None)
            yield Proposal(
                statement,
                False,
                is_hedged(path[0] if cue is None else cue),
                0,
                None if cue is None else spelling(cue),
                f"head:{question}",
            )


def _is_within_reach(
    question: str, statement: Statement, path: list[Token], sentence: Sentence
) -> bool:
    """Whether the sentence is of a shape that the head can be trusted with."""
    ends = statement.subject, statement.object
    # A head cannot tell what a negation on the path denies, so that is left to the rules.
    if any(end.entity.negated for end in ends) or any(map(_is_contrary, path)):
        return False
    if statement.sign and statement.object.type in MOLECULES and _tells_no_direction(path):
        return False
    # Only this head has learned which lists relate their items: "A and B bind".
    if question == "interaction":
        return True
    is_list = all(word.dep_ in ("conj", "appos") for word in path[1:])
    if is_list or _is_prefixed_cause(statement.object, sentence):
        return False
    return question != "predication" or not (
        any(map(_starts_clause, path[1:])) or any(_is_verb(end, sentence) for end in ends)
    )


def _is_contrary(word: Token) -> bool:
    return word.lower_ == "unlike" or is_negated(word)


def _tells_no_direction(path: list[Token]) -> bool:
    """To "improve" a level may be to raise it or to lower it, unless another word says which."""
    return any(word.lower_.startswith(_BETTERING) for word in path) and not any(
        cue.meaning in DIRECTIONS for word in path for cue, _ in cues_of(word)
    )


def _is_prefixed_cause(mention: Mention, sentence: Sentence) -> bool:
    """The A of "blocks A-induced B" is not what is blocked."""
    frames = (frame for frame in sentence.frames if "hyphenated" in frame.name)
    return any(mention.covers(word.i) for frame in frames for word in frame.subjects)


def _starts_clause(word: Token) -> bool:
    """In "A inhibits B, and C is mutated", nothing is said of B and C."""
    has_subject = any(left.dep_ in ("nsubj", "nsubjpass") for left in word.lefts)
    return word.dep_ == "conj" and word.pos_ == "VERB" and has_subject


def _is_verb(mention: Mention, sentence: Sentence) -> bool:
    """The process that "ubiquitinates" names is the statement, and not one of its ends."""
    return mention.type == "biological_process" and sentence.head(mention.node).pos_ == "VERB"


def _path(one: Token, other: Token) -> list[Token]:
    """The words that join two others, from the highest down."""
    above_one, above_other = [one, *one.ancestors], [other, *other.ancestors]
    top = next(word for word in above_one if word in above_other)
    sides = (above[: above.index(top)][::-1] for above in (above_other, above_one))
    return [top, *(word for side in sides for word in side)]
