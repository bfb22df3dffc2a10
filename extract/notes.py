"""What the pipeline's components hand on to each other, beside the spaCy `Doc`."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from spacy.tokens import Doc, Token
from spacy.tokens import Span as Tokens

from extract.abbreviations import Abbreviation
from extract.dictionary import Match
from extract.encoder.runtime import Node, Reading
from extract.grammar.frames import Frame
from kg.records import Annotation, Concept, Document, Entity, Event, Listed, Relation, Span

if TYPE_CHECKING:
    from extract.grammar.phrases import Phrases


class Mention(NamedTuple):
    """An entity and the tokens that it covers."""

    entity: Entity
    node: Node

    @property
    def type(self) -> str:
        return self.entity.concept.type

    def covers(self, token: int) -> bool:
        return self.node.first <= token <= self.node.last


@dataclass(slots=True, eq=False)
class Happening:
    """An event while it is being assembled: its arguments are objects, not yet ids."""

    type: str
    trigger: Node
    word: Token
    arguments: list[tuple[str, "Mention | Happening"]]
    negated: bool
    hedged: bool
    confidence: float
    id: str = ""

    def fillers(self, role: str) -> list["Mention | Happening"]:
        return [filler for own, filler in self.arguments if own == role]


@dataclass(slots=True)
class Sentence:
    tokens: Tokens
    mentions: list[Mention] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    happenings: list[Happening] = field(default_factory=list)
    # What `phrases_of` has read so far, by the place of the cue.
    phrases: dict[int, "Phrases"] = field(default_factory=dict)

    def head(self, node: Node) -> Token:
        doc = self.tokens.doc
        return doc[node.first] if node.first == node.last else doc[node.first : node.last + 1].root


class Passage(NamedTuple):
    """Consecutive sentences that the encoder read in one pass."""

    sentences: list[Sentence]
    reading: Reading


@dataclass(slots=True)
class Notes:
    document: Document
    # Each token's place in the document's text. The `Doc` has no tokens for white space.
    words: list[Span]
    sentences: list[Sentence] = field(default_factory=list)
    abbreviations: list[Abbreviation] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    entities: tuple[Entity, ...] = ()
    headings: tuple[Concept, ...] = ()
    listed: tuple[Listed, ...] = ()
    events: list[Event] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)

    def place(self, first: int, last: int) -> Span:
        return Span(self.words[first].start, self.words[last].end)

    def sentence_places(self) -> tuple[Span, ...]:
        return tuple(self.place(s.tokens.start, s.tokens.end - 1) for s in self.sentences)

    def sentence_of(self, token: int) -> Sentence:
        return self.sentences[bisect_right(self.sentences, token, key=lambda s: s.tokens.start) - 1]

    def annotation(self) -> Annotation:
        return Annotation(
            self.document,
            self.sentence_places(),
            self.entities,
            self.headings,
            tuple(self.relations),
            tuple(self.events),
            self.listed,
        )


def notes_of(doc: Doc) -> Notes:
    notes: Notes = doc.user_data["notes"]
    return notes
