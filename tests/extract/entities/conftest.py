import re

import pytest

from extract.abbreviations import find_abbreviations
from extract.dictionary import Dictionary
from extract.encoder import Prediction
from extract.entities import MODES, Recogniser
from extract.sentences import find_sentences
from extract.tokens import find_words
from kg.records import Document, Span
from kg.vocabulary import default_lexicon

MARK = re.compile(r"\{([^{}|]+)\|(\w+)(\.\d+)?\}")


def recognising(lexicon):
    """Runs on a text in which `{aspirin|chemical}` stands for a span that the encoder tags.

    `{aspirin|chemical.6}` is one that it tags with a confidence of 0.6.
    """
    dictionary = Dictionary(lexicon)
    recognisers = {mode: Recogniser(lexicon, mode) for mode in MODES}

    def run(marked, mode="both", given=None, also=()):
        predictions, removed = [Prediction(*span, 0.99) for span in also], 0
        for mark in MARK.finditer(marked):
            start = mark.start() - removed
            confidence = float(mark[3] or 0.99)
            predictions.append(Prediction(start, start + len(mark[1]), mark[2], confidence))
            removed += len(mark[0]) - len(mark[1])
        text = MARK.sub(r"\1", marked)
        words = find_words(text)
        sentences = [Span(words[s[0]].start, words[s[-1]].end) for s in find_sentences(text, words)]
        entities = recognisers[mode].entities(
            Document("1", text, entities=given),
            sentences,
            find_abbreviations(text),
            dictionary.matches(text),
            predictions,
        )
        return [(text[entity.start : entity.end], entity) for entity in entities]

    return run


@pytest.fixture(scope="session")
def recognise():
    return recognising(default_lexicon())


@pytest.fixture(scope="session")
def recognise_with():
    """Gives the same for another lexicon."""
    return recognising


@pytest.fixture(scope="session")
def links(recognise):
    """The written form and concept id of each entity."""
    return lambda *args, **options: [(w, e.concept.id) for w, e in recognise(*args, **options)]
