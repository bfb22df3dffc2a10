import pytest
from spacy.attrs import LOWER
from spacy.tokens import Doc
from spacy.vocab import Vocab

from extract.grammar.cues import cues_of, entries
from extract.grammar.inflection import forms
from extract.tables import load

VERBS = {word for word, cue in entries(load("grammar/cues")) if cue.part == "verbs"}


def meanings(text, pos):
    words = text.split()
    doc = Doc(Vocab(lex_attr_getters={LOWER: str.lower}), words=words, pos=[pos] * len(words))
    return {cue.meaning for cue, _ in cues_of(doc[-1])}


def test_the_lexicon_has_1500_verbs_that_are_not_forms_of_each_other():
    derived = {form for verb in VERBS for form in forms(verb) - {verb}}
    assert len(VERBS - derived) >= 1500


def test_verbs_that_state_nothing_are_left_out():
    assert not VERBS & {"study", "investigate", "examine", "describe", "discuss", "review"}


@pytest.mark.parametrize(
    ("text", "pos", "meaning"),
    [
        ("stabilised", "VERB", "increase"),
        ("down - regulating", "VERB", "decrease"),
        ("underwent", "VERB", "undergo"),
        ("ubiquitylates", "VERB", "modify"),
        ("haemolysed", "VERB", "harm"),
        ("neutralisation", "NOUN", "decrease"),
        ("detoxification", "NOUN", "modify"),
        ("hydrolysis", "NOUN", "modify"),
        ("silencing", "NOUN", "decrease"),
        ("side effects", "NOUN", "cause"),
    ],
)
def test_a_base_form_brings_its_spellings_inflections_and_nouns(text, pos, meaning):
    assert meaning in meanings(text, pos)
