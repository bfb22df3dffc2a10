import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extract.dictionary import Dictionary, longest
from kg.vocabulary import default_lexicon

DICTIONARY = Dictionary(default_lexicon())


@pytest.mark.parametrize(
    "marked",
    [
        "The impact of rest was large in this set.",
        "{REST} represses {BDNF}, and {WAS} is mutated.",
        "A stick aids those with {AIDS}.",
        "IT WAS BAD",
        "{Tnf} and {bcl-2} rose, as did {p21}.",
        "We can't say why (OR 2.1, CI 1-3; 5 mg/l).",
        "A 20-year-old took part in a trial.",
        "It spread to the {lung}. {Cancer} followed.",
        "{Raynaud's disease} and {fish\noils}",
        "{Cyclo-oxygenase 2} and {poly(ADP-ribose) polymerase 1}",
        "{E. coli} in {mice}",
        "😀 {aspirin}'s effect",
        "XaspirinX aspirin2",
    ],
)
def test_longest_matches(marked):
    text = re.sub("[{}]", "", marked)
    found = [text[match.start : match.end] for match in longest(DICTIONARY.matches(text))]
    assert found == re.findall("{([^}]*)}", marked)


def test_greek_letters():
    matches = longest(DICTIONARY.matches("IL-1β, IL-1beta and IL‑1 beta, as well as IL-1α."))
    assert [m.senses[0].concept for m in matches] == ["NCBIGene:3553"] * 3 + ["NCBIGene:3552"]


def test_case_chooses_among_senses():
    cat, gene = DICTIONARY.matches("cats lack CAT")
    assert {sense.type for sense in cat.senses} == {"species"}
    assert gene.senses[0].concept == "NCBIGene:847"


def test_overlapping_matches_are_listed():
    assert [match[:2] for match in DICTIONARY.matches("lung cancer")] == [(0, 4), (0, 11), (5, 11)]


@given(
    st.lists(st.sampled_from(["IL", "-", "6", " ", "TNF", "(", ")", "'s"]) | st.text(max_size=3))
)
def test_matches_lie_within_any_text(parts):
    text = "".join(parts)
    for match in DICTIONARY.matches(text):
        assert 0 <= match.start < match.end <= len(text)
        assert match.senses
