import re
from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extract.encoder.decoding import best_labels, best_spans, best_tree, faint_spans
from extract.encoder.labels import DEPENDENCIES


@given(st.integers(1, 30), st.integers(0, 10_000))
def test_any_scores_give_a_tree(words, seed):
    heads = best_tree(np.random.default_rng(seed).normal(size=(words, words)))
    [root] = [word for word, head in enumerate(heads) if word == head]
    for word in range(words):
        for _ in range(words):
            word = heads[word]
        assert word == root


def test_a_cycle_is_cut_where_that_costs_least():
    assert best_tree(np.array([[9.0, 0, 0], [1, 0, 5], [4, 5, 0]])) == [0, 2, 0]


def test_a_subject_follows_its_verb_only_if_that_is_clear():
    def label(follows, **odds):
        scores = np.array([[odds.get(each, -20) for each in DEPENDENCIES]])
        return DEPENDENCIES[best_labels(scores, np.array([follows]))[0]]

    assert label(False, nsubj=2, dobj=0) == "nsubj"
    assert label(True, nsubj=2, dobj=0) == "dobj"
    assert label(True, nsubj=6, attr=0) == "nsubj"
    assert label(True, compound=30, appos=0) == "appos"


def test_spans_of_different_kinds_nest_and_none_crosses_a_sentence():
    outside, begin, inside = np.log(np.eye(3) * 0.85 + 0.05)
    scores = np.array([[begin, begin], [outside, inside], [outside, [-3, -1, -0.5]]])
    spans = [span[:3] for span in best_spans(scores, np.array([[0, 1], [2, -1]]))]
    assert sorted(spans) == [(0, 0, 0), (0, 1, 1), (2, 2, 1)]


@given(st.integers(1, 5), st.integers(0, 10_000))
def test_the_spans_are_the_likeliest_of_all_that_are_well_formed(words, seed):
    scores = np.log(np.random.default_rng(seed).dirichlet([1, 1, 1], (words, 1)))
    formed = [tags for tags in map("".join, product("OBI", repeat=words)) if "OI" not in f"O{tags}"]
    best = max(formed, key=lambda tags: scores[range(words), 0, [*map("OBI".index, tags)]].sum())
    spans = [(first, last + 1) for first, last, *_ in best_spans(scores, np.arange(words)[None])]
    assert spans == [span.span() for span in re.finditer("BI*", best)]


def test_a_faint_span_is_a_likely_enough_word_outside_the_spans():
    chances = np.array([[[0.1, 0.9, 0]], [[0.7, 0.3, 0]], [[0.9, 0.1, 0]]]) + 1e-9
    [(first, last, kind, chance)] = faint_spans(np.log(chances), [(0, 0, 0, 0.9)], 0.2)
    assert (first, last, kind, round(chance, 2)) == (1, 1, 0, 0.3)
