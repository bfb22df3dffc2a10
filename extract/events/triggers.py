"""The words of a sentence that may name an event, each with its chance of doing so."""

from collections.abc import Iterator, Mapping

from extract.encoder.labels import EVENT_KINDS, REGULATIONS
from extract.encoder.runtime import Node, Reading
from extract.events.roles import SELF_CONTAINED
from extract.grammar.cues import cues_of
from extract.grammar.inflection import inflected
from extract.grammar.paths import walk
from extract.notes import Sentence
from extract.tables import Table, load

_LEAST = 0.35
# The chance of a trigger that only the rules see.
_KNOWN = 0.7
_ENABLES = ("sufficient", "necessary", "required", "essential")
# The cue lexicon knows better than the encoder which way "reactivate" or "improve" goes.
_BY_MEANING = {
    **dict.fromkeys(("increase", "worsen"), "Positive_regulation"),
    **dict.fromkeys(("decrease", "treat", "prevent"), "Negative_regulation"),
    "improve": "Regulation",
}


def find_triggers(sentence: Sentence, reading: Reading) -> dict[Node, float]:
    """A word triggers one regulation and one other event at most, as "overexpression" does."""
    tokens = sentence.tokens
    seen = [
        (node, chance)
        for node, chance in (*reading.spans.items(), *reading.faint.items())
        if chance >= _LEAST and tokens.start <= node.first < tokens.end and node.kind in EVENT_KINDS
        # A knockdown is a procedure too, but it is the decrease that matters.
        if node.kind != "Planned_process" or tokens.doc[node.last].lower_ not in _LISTED
    ]
    chosen: dict[Node, float] = {}
    for node, chance in sorted([*seen, *_known(sentence)], key=lambda each: -each[1]):
        if _is_word(node, sentence) and not any(_is_rival(node, other) for other in chosen):
            chosen[_signed(node, sentence)] = chance
    return {node: chosen[node] for node in sorted(chosen) if not _repeats(node, chosen, sentence)}


def _known(sentence: Sentence) -> Iterator[tuple[Node, float]]:
    for word in sentence.tokens:
        if kind := _LISTED.get(word.lower_):
            yield Node(word.i, word.i, kind), _KNOWN
        elif word.lower_ in _ENABLES and word.pos_ != "NOUN" and walk(word, [">xcomp"]):
            yield Node(word.i, word.i, "Positive_regulation"), _KNOWN
    for frame in sentence.frames:
        word, meaning = frame.word, frame.meaning
        if meaning in ("cause", "mediate") and "hyphenated" in frame.name:
            meaning = "increase"
        stated = frame.cue.part == "verbs" and frame.subjects and word.lower_ not in _LISTED
        if stated and meaning in ("increase", "decrease"):
            yield Node(word.i, word.i, _BY_MEANING[meaning]), _KNOWN


def _listed(table: Table) -> dict[str, str]:
    if unknown := table.keys() - EVENT_KINDS:
        raise KeyError(min(unknown))
    return {word: kind for kind, words in table.items() for word in inflected(words)}


def _is_rival(one: Node, other: Node) -> bool:
    alike = (one.kind in REGULATIONS) == (other.kind in REGULATIONS)
    alike |= "Planned_process" in (one.kind, other.kind)
    return alike and one.overlaps(other)


def _signed(node: Node, sentence: Sentence) -> Node:
    cues = cues_of(sentence.head(node)) if REGULATIONS.get(str(node.kind)) else []
    kinds = (_BY_MEANING[cue.meaning] for cue, _ in cues if cue.meaning in _BY_MEANING)
    return node._replace(kind=next(kinds, node.kind))


def _is_word(node: Node, sentence: Sentence) -> bool:
    """A number reports nothing that happened, nor does part of a name: "tumour growth factor"."""
    return sentence.head(node).text[-1].isalpha() and not any(
        mention.node.holds(node)
        and mention.type not in ("biological_process", "molecular_function")
        and (mention.node.last > node.last or node.kind not in (*SELF_CONTAINED, "Mutation"))
        for mention in sentence.mentions
    )


def _repeats(node: Node, triggers: Mapping[Node, float], sentence: Sentence) -> bool:
    """The two words of "pathogenic variants", "re-activation" or "play a role" are one event."""
    word = sentence.head(node)
    paths = ["=:play|plays|played|playing|exert|exerts|exerted >dobj"]
    if word.tag_ != "VBN":
        paths.append("!>npadvmod <amod|compound|nmod")
    return any(
        other != node and other.first <= main.i <= other.last and other.kind == node.kind
        for main in walk(word, paths)
        for other in triggers
    )


_LISTED = load("events/triggers", _listed)
