"""The stages of extraction, as components of a spaCy pipeline."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from spacy.attrs import LOWER  # type: ignore[import-not-found]
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from extract.abbreviations import find_abbreviations
from extract.anaphora import resolve_anaphors
from extract.dictionary import Dictionary
from extract.encoder import Prediction, inputs
from extract.encoder.labels import ENTITY_KINDS
from extract.encoder.runtime import Encoder, Node
from extract.entities import Recogniser
from extract.events import find_events
from extract.grammar.frames import frames_of
from extract.grammar.modality import is_stranded
from extract.notes import Mention, Notes, Passage, Sentence, notes_of
from extract.relations import find_relations
from extract.sentences import find_sentences
from extract.tokens import covering, find_words
from kg.records import Document
from kg.vocabulary import Lexicon, lexicon_of

# The most pieces in one pass of the encoder, counting the padding that attention adds.
_PASS = 1024


def make_pipeline(weights: Path, entities: str, graph: Path | None) -> Language:
    # spaCy takes a component's settings as JSON.
    own = {"graph": str(graph or "")}
    nlp = Language(Vocab(lex_attr_getters={LOWER: str.lower}))
    nlp.tokenizer = lambda text: tokenise(nlp.vocab, Document("", text))
    nlp.add_pipe("litbridge_sentences")
    nlp.add_pipe("litbridge_abbreviations")
    nlp.add_pipe("litbridge_dictionary", config=own)
    nlp.add_pipe("litbridge_encoder", config={"weights": str(weights)})
    nlp.add_pipe("litbridge_entities", config=own | {"mode": entities})
    nlp.add_pipe("litbridge_anaphora")
    nlp.add_pipe("litbridge_frames")
    nlp.add_pipe("litbridge_events", config=own)
    nlp.add_pipe("litbridge_relations", config=own)
    return nlp


def tokenise(vocab: Vocab, document: Document) -> Doc:
    text = document.text
    words = find_words(text)
    return Doc(
        vocab,
        words=[text[start:end] for start, end in words],
        spaces=[text[end : end + 1].isspace() for _, end in words],
        user_data={"notes": Notes(document, words)},
    )


def _lexicon(graph: str) -> Lexicon:
    return lexicon_of(Path(graph) if graph else None)


@Language.component("litbridge_sentences")
def _sentences(doc: Doc) -> Doc:
    notes = notes_of(doc)
    document = notes.document
    breaks = [section.start for section in document.sections]
    if document.text.startswith(document.title):
        breaks.append(len(document.title))
    found = find_sentences(document.text, notes.words, breaks)
    notes.sentences = [Sentence(doc[words.start : words.stop]) for words in found]
    return doc


@Language.component("litbridge_abbreviations")
def _abbreviations(doc: Doc) -> Doc:
    notes_of(doc).abbreviations = find_abbreviations(notes_of(doc).document.text)
    return doc


@Language.factory("litbridge_dictionary")
def _dictionary(nlp: Language, name: str, graph: str) -> Callable[[Doc], Doc]:
    dictionary = Dictionary(_lexicon(graph))

    def match(doc: Doc) -> Doc:
        notes_of(doc).matches = dictionary.matches(notes_of(doc).document.text)
        return doc

    return match


@Language.factory("litbridge_encoder")
class _Encoding:
    """Sets tags and trees on the `Doc`. The spans and states wait for the later stages."""

    def __init__(self, nlp: Language, name: str, weights: str) -> None:
        self._encoder = Encoder(Path(weights))

    def __call__(self, doc: Doc) -> Doc:
        notes, add = notes_of(doc), doc.vocab.strings.add
        ids = cache(lambda tag, dependency: [*map(add, tag.split("/")), add(dependency)])
        rows: list[tuple[int, ...]] = []
        for sentences, pieces in self._passes(notes):
            start = sentences[0].tokens.start
            reading = self._encoder.read(pieces, start)
            notes.passages.append(Passage(sentences, reading))
            words = zip(reading.tags, reading.dependencies, reading.heads, strict=True)
            for word, (tag, dependency, head) in enumerate(words, start):
                # spaCy takes a head as an offset, wrapped round into an unsigned number.
                rows.append((*ids(tag, dependency), (head - word) % 2**64))
        table = np.array(rows, np.uint64).reshape(-1, 4)
        return doc.from_array(["POS", "TAG", "DEP", "HEAD"], table)  # type: ignore[arg-type]

    def _passes(self, notes: Notes) -> Iterator[tuple[list[Sentence], list[inputs.Sentence]]]:
        text, hits = notes.document.text, inputs.dictionary_hits(notes.words, notes.matches)
        sentences: list[Sentence] = []
        batch: list[inputs.Sentence] = []
        for sentence in notes.sentences:
            own = slice(sentence.tokens.start, sentence.tokens.end)
            pieces = self._encoder.splitter.sentence(text, notes.words[own], hits[own])
            if batch and max(len(s.pieces) for s in (*batch, pieces)) * (len(batch) + 1) > _PASS:
                yield sentences, batch
                sentences, batch = [], []
            sentences.append(sentence)
            batch.append(pieces)
        if batch:
            yield sentences, batch


@Language.factory("litbridge_entities")
class _Entities:
    def __init__(self, nlp: Language, name: str, mode: str, graph: str) -> None:
        self._recogniser = Recogniser(_lexicon(graph), mode)

    def __call__(self, doc: Doc) -> Doc:
        notes = notes_of(doc)
        predictions = [
            Prediction(*notes.place(node.first, node.last), str(node.kind), confidence)
            for passage in notes.passages
            for node, confidence in passage.reading.spans.items()
            if node.kind in ENTITY_KINDS
        ]
        notes.headings = self._recogniser.headings(notes.document)
        notes.listed = self._recogniser.listed(notes.document)
        notes.entities = self._recogniser.entities(
            notes.document, notes.sentence_places(), notes.abbreviations, notes.matches, predictions
        )
        for entity in (entity for entity in notes.entities if not entity.generic):
            words = covering(notes.words, entity.start, entity.end)
            if words and words.stop <= (sentence := notes.sentence_of(words.start)).tokens.end:
                mention = Mention(entity, Node(words.start, words.stop - 1))
                if not is_stranded(sentence.head(mention.node), words.stop):
                    sentence.mentions.append(mention)
        return doc


@Language.component("litbridge_anaphora")
def _anaphora(doc: Doc) -> Doc:
    resolve_anaphors(notes_of(doc).sentences)
    return doc


@Language.component("litbridge_frames")
def _frames(doc: Doc) -> Doc:
    for sentence in notes_of(doc).sentences:
        # A word inside a name states nothing, unless it ends one, as in "PARP inhibitor".
        inside = {i for _, node in sentence.mentions for i in range(node.first, node.last)}
        words = (word for word in sentence.tokens if word.i not in inside)
        sentence.frames = [frame for word in words for frame in frames_of(word)]
    return doc


@Language.factory("litbridge_events")
def _events(nlp: Language, name: str, graph: str) -> Callable[[Doc], Doc]:
    lexicon = _lexicon(graph)

    def find(doc: Doc) -> Doc:
        notes_of(doc).events = find_events(notes_of(doc), lexicon)
        return doc

    return find


@Language.factory("litbridge_relations")
def _relations(nlp: Language, name: str, graph: str) -> Callable[[Doc], Doc]:
    lexicon = _lexicon(graph)

    def find(doc: Doc) -> Doc:
        notes_of(doc).relations = list(find_relations(notes_of(doc), lexicon))
        return doc

    return find
