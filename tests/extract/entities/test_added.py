"""A user's vocabulary takes effect with no retraining."""

import pytest

from kg.records import Concept
from kg.vocabulary import adding, lexicon_of
from kg.vocabulary.catalogue import TABLE
from kg.workspace import Workspace

TERMS = [
    Concept("MY:1", "zorbic", "drug", ("ZQ", "scale")),
    Concept("MY:2", "quell hypertension", "gene"),
    Concept("MY:3", "MAZE", "gene"),
    Concept("MY:4", "treatment", "procedure"),
]


@pytest.fixture(scope="module")
def found(recognise_with, tmp_path_factory):
    graph = tmp_path_factory.mktemp("graph")
    with Workspace(graph).writer():
        adding.add(graph, [adding.staged(adding.Source(graph / "mine.csv", TABLE, TERMS))])
    recognise = recognise_with(lexicon_of(graph))
    return lambda text: [(w, e.concept.id) for w, e in recognise(text) if "MY:" in e.concept.id]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We gave zorbic, or ZQ, or scale.", [(n, "MY:1") for n in ("zorbic", "ZQ", "scale")]),
        ("We gave {zorbic|disease}.", [("zorbic", "MY:1")]),
        ("We saw quell {hypertension|disease}.", [("quell hypertension", "MY:2")]),
        ("We saw the {zorbic frobnase|gene}.", [("zorbic", "MY:1")]),
        ("MAZE fell in the {maze|procedure}.", [("MAZE", "MY:3")]),
        ("It was a treatment.", [("treatment", "MY:4")]),
    ],
)
def test_added_names_beat_the_encoder_and_the_rules(found, text, expected):
    assert found(text) == expected
