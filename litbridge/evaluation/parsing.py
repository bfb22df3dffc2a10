"""Dependency trees, from each sentence's raw text."""

from extract.notes import notes_of
from litbridge.evaluation.harness import Harness, Tallies
from loaders.corpora import read_corpus


def craft_dependencies(harness: Harness, tallies: Tallies) -> None:
    """Labelled attachment F1, punctuation included. A word must be cut as the treebank cuts it."""
    for record in harness.each(
        read_corpus(harness.file("entities/craft", f"{harness.split}.conllu"))
    ):
        gold = {(word[:2], record.words[word.head][:2], word.dep) for word in record.words}
        doc = harness.extractor().nlp(record.text)
        places = notes_of(doc).words
        found = {(places[token.i], places[token.head.i], token.dep_.lower()) for token in doc}
        tallies["LAS"].add(found, gold)
