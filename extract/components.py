"""The stages of extraction, in order, as components of a spaCy pipeline."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from spacy.attrs import LOWER
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from extract.abbreviations import find_abbreviations
from extract.dictionary import Dictionary
from extract.encoder import Prediction, inputs
from extract.encoder.labels import ENTITY_KINDS
from extract.encoder.runtime import Encoder, Node
from extract.entities import Recogniser
from extract.events import find_events
from extract.notes import Mention, Notes, Passage, Sentence
from extract.relations import find_relations
from extract.sentences import find_sentences
from extract.tokens import covering, find_words
from kg.records import Annotation, Document
from kg.vocabulary import default_lexicon

STAGES = ("sentences", "abbreviations", "dictionary", "encoder", "entities", "events", "relations")
# The most pieces in one pass of the encoder, counting the padding that attention adds.
_PASS = 1024


class Components:
    def __init__(self, weights: Path, entities: str) -> None:
        lexicon = default_lexicon()
        self._dictionary, self._recogniser = Dictionary(lexicon), Recogniser(lexicon, entities)
        self._encoder = Encoder(weights)
        self.nlp = Language(Vocab(lex_attr_getters={LOWER: str.lower}))
        self.nlp.tokenizer = lambda text: self.tokenise(Document("", text))
        for stage in STAGES:
            self.nlp.add_pipe("litbridge_stage", name=stage, config={"stage": stage})

    def tokenise(self, document: Document) -> Doc:
        text = document.text
        words = find_words(text)
        doc = Doc(
            self.nlp.vocab,
            words=[text[start:end] for start, end in words],
            spaces=[text[end : end + 1].isspace() for _, end in words],
        )
        doc.user_data.update(notes=Notes(document, words), components=self)
        return doc

    def sentences(self, doc: Doc, notes: Notes) -> None:
        document = notes.document
        breaks = [section.start for section in document.sections]
        if document.text.startswith(document.title):
            breaks.append(len(document.title))
        found = find_sentences(document.text, notes.words, breaks)
        notes.sentences = [Sentence(doc[words.start : words.stop]) for words in found]

    def abbreviations(self, doc: Doc, notes: Notes) -> None:
        notes.abbreviations = find_abbreviations(notes.document.text)

    def dictionary(self, doc: Doc, notes: Notes) -> None:
        notes.matches = self._dictionary.matches(notes.document.text)

    def encoder(self, doc: Doc, notes: Notes) -> None:
        """Tags, trees and spans. The states are kept for the pair heads."""
        rows: list[tuple[str, str, str, int]] = []
        for sentences, pieces in self._passes(notes):
            reading = self._encoder.read(pieces, sentences[0].tokens.start)
            notes.passages.append(Passage(sentences, reading))
            for tag, dep, head in zip(
                reading.tags, reading.dependencies, reading.heads, strict=True
            ):
                pos, _, fine = tag.partition("/")
                rows.append((pos, fine, dep, head - len(rows)))
        add = doc.vocab.strings.add
        # spaCy takes a head as an offset, wrapped round into an unsigned number.
        values = [(add(pos), add(tag), add(dep), head % 2**64) for pos, tag, dep, head in rows]
        doc.from_array(["POS", "TAG", "DEP", "HEAD"], np.array(values, np.uint64).reshape(-1, 4))

    def _passes(self, notes: Notes) -> Iterator[tuple[list[Sentence], list[inputs.Sentence]]]:
        hits = inputs.dictionary_hits(notes.words, notes.matches)
        sentences: list[Sentence] = []
        batch: list[inputs.Sentence] = []
        for sentence in notes.sentences:
            own = slice(sentence.tokens.start, sentence.tokens.end)
            pieces = self._encoder.splitter.sentence(
                notes.document.text, notes.words[own], hits[own]
            )
            if batch and max(len(s.pieces) for s in (*batch, pieces)) * (len(batch) + 1) > _PASS:
                yield sentences, batch
                sentences, batch = [], []
            sentences.append(sentence)
            batch.append(pieces)
        if batch:
            yield sentences, batch

    def entities(self, doc: Doc, notes: Notes) -> None:
        starts = [sentence.tokens.start for sentence in notes.sentences]

        def sentence_of(node: Node) -> Sentence:
            return notes.sentences[bisect_right(starts, node.first) - 1]

        predictions = []
        for passage in notes.passages:
            for node, confidence in passage.reading.spans.items():
                if node.kind in ENTITY_KINDS:
                    place = notes.place(node.first, node.last)
                    predictions.append(Prediction(*place, str(node.kind), confidence))
                else:
                    sentence_of(node).spans[node] = confidence
        notes.entities = self._recogniser.entities(
            notes.document, notes.sentence_places(), notes.abbreviations, notes.matches, predictions
        )
        for entity in notes.entities:
            words = covering(notes.words, entity.start, entity.end)
            node = Node(words.start, words.stop - 1)
            if words and node.last < sentence_of(node).tokens.end:
                sentence_of(node).mentions.append(Mention(entity, node))

    def events(self, doc: Doc, notes: Notes) -> None:
        notes.events = find_events(notes)

    def relations(self, doc: Doc, notes: Notes) -> None:
        notes.relations = [found for passage in notes.passages for found in find_relations(passage)]

    def annotation(self, doc: Doc) -> Annotation:
        notes: Notes = doc.user_data.pop("notes")
        return Annotation(
            notes.document,
            notes.sentence_places(),
            notes.entities,
            self._recogniser.headings(notes.document),
            tuple(notes.relations),
            tuple(notes.events),
        )


@Language.factory("litbridge_stage")
def _stage(nlp: Language, name: str, stage: str) -> Callable[[Doc], Doc]:
    def run(doc: Doc) -> Doc:
        getattr(doc.user_data["components"], stage)(doc, doc.user_data["notes"])
        return doc

    return run
