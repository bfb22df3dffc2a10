"""Relations that the encoder's pair heads see between two entities of a sentence."""

from collections.abc import Iterator

from spacy.tokens import Token

from extract.grammar.cues import cues_of, spelling
from extract.grammar.modality import is_hedged, is_negated
from extract.notes import Mention, Sentence
from extract.relations.heads import Verdicts
from extract.relations.proposals import Proposal


def propose(sentence: Sentence, verdicts: Verdicts) -> Iterator[Proposal]:
    """The words on the path between the two ends tell the cue and the hedging."""
    # The A of "blocks A-induced B" is not what is blocked.
    causes = {word.i for f in sentence.frames if "hyphenated" in f.name for word in f.subjects}
    for question, statement in verdicts.likely():
        if any(map(statement.object.covers, causes)) and question != "interaction":
            continue
        ends = statement.subject, statement.object
        path = _path(*(sentence.head(end.node) for end in ends))
        # A head cannot tell what a negation on the path denies, so that is left to the rules.
        if any(map(is_negated, path)) or any(end.entity.negated for end in ends):
            continue
        # Only the interaction head has learned which lists relate their items: "A and B bind".
        if question != "interaction" and all(w.dep_ in ("conj", "appos") for w in path[1:]):
            continue
        if any(word.lower_ == "unlike" for word in path):
            continue
        if question == "predication" and (
            any(map(_starts_clause, path[1:])) or any(_is_verb(end, sentence) for end in ends)
        ):
            continue
        cue = next((word for word in path if cues_of(word)), None)
        yield Proposal(
            statement,
            False,
            is_hedged(path[0] if cue is None else cue),
            verdicts.chances(statement).get(question, 0),
            None if cue is None else spelling(cue),
            f"head:{question}",
        )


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
