import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extract.encoder.inputs import Sentence, collate


def sentence(length):
    blank = np.zeros(length, int)
    return Sentence(blank, blank, blank, np.arange(1, length - 1))


@given(st.lists(st.integers(3, 40), min_size=1, max_size=12))
def test_each_piece_has_one_cell_and_each_sentence_keeps_to_one_row(lengths):
    batch = collate([sentence(length) for length in lengths])
    grid, cells = batch["piece_grid"], batch["piece_cells"]
    assert grid.flat[cells].tolist() == list(range(sum(lengths)))
    assert (grid >= 0).sum() == sum(lengths)
    rows = np.split(cells // grid.shape[1], np.cumsum(lengths)[:-1])
    assert all(len(set(own)) == 1 for own in rows)


def test_short_sentences_share_a_row():
    assert collate([sentence(n) for n in (4, 10, 6, 5, 5)])["piece_grid"].shape == (3, 10)
