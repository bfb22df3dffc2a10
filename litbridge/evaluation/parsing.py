"""Dependency trees, from each sentence's raw text."""

from extract.notes import notes_of
from litbridge.evaluation.trial import Tallies, Trial
from loaders.corpora import read_corpus


def craft_dependencies(trial: Trial, tallies: Tallies) -> None:
    """Labelled attachment F1, punctuation included. A word must be cut as the treebank cuts it."""
    for record in trial.each(read_corpus(trial.file("entities/craft", f"{trial.split}.conllu"))):
        gold = {(word[:2], record.words[word.head][:2], word.dep) for word in record.words}
        doc = trial.extractor().nlp(record.text)
        places = notes_of(doc).words
        found = {(places[token.i], places[token.head.i], token.dep_.lower()) for token in doc}
        tallies["LAS"].add(found, gold)
