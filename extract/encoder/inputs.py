"""Sentences as the arrays that the encoder reads, in training and in use alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from extract.dictionary import Match, longest
from extract.tokens import covering
from kg.records import Span
from kg.schema import ENTITY_TYPES

Array = NDArray[Any]

# A dictionary hit sets, for each type that the name can have, a bit for first or later word.
HIT_BITS = 2 * len(ENTITY_TYPES)
# The rest of a longer word is a sequence or a formula, and tells nothing more.
_MOST_PIECES = 12
_POSITIONS = 512
# Added to the shape of a piece that has no white space before it.
_ATTACHED = 5
SHAPES = 2 * _ATTACHED


@dataclass(frozen=True, slots=True)
class Sentence:
    """One entry per word piece, but for `words`, which holds each word's first piece."""

    pieces: Array
    shapes: Array
    hits: Array
    words: Array


class Splitter:
    """Cuts words into the encoder's pieces."""

    def __init__(self, vocabulary: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(vocabulary))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        specials = self._tokenizer.encode("[CLS][SEP][UNK][MASK]", add_special_tokens=False)
        self._first, self._last, self._unknown, self.mask = specials.ids
        self._split = lru_cache(maxsize=50_000)(self._split_word)

    def sentence(self, text: str, words: Sequence[Span], hits: Sequence[int]) -> Sentence:
        pieces, shapes, spread, firsts = [self._first], [0], [0], []
        previous_end = -1
        for (start, end), hit in zip(words, hits, strict=True):
            word_pieces, word_shapes = self._split(text[start:end])
            firsts.append(len(pieces))
            pieces += word_pieces
            shapes += word_shapes
            spread += [hit] * len(word_pieces)
            if start != previous_end:
                shapes[firsts[-1]] -= _ATTACHED
            previous_end = end
        return Sentence(*map(np.array, ([*pieces, self._last], [*shapes, 0], [*spread, 0], firsts)))

    def _split_word(self, word: str) -> tuple[list[int], list[int]]:
        encoding = self._tokenizer.encode(word, add_special_tokens=False)
        # A control character has no piece, yet every word needs one.
        pieces = encoding.ids or [self._unknown]
        shapes = [
            _shape(word[start:end]) + _ATTACHED for start, end in encoding.offsets or [(0, 0)]
        ]
        return pieces[:_MOST_PIECES], shapes[:_MOST_PIECES]


def _shape(piece: str) -> int:
    """Letter case, which the lower-cased vocabulary would lose."""
    if piece.islower():
        return 1
    if piece.isupper():
        return 3
    if piece.istitle():
        return 2
    return 4 if piece.lower() != piece.upper() else 0


def dictionary_hits(words: Sequence[Span], matches: Iterable[Match]) -> list[int]:
    """For each word, the bits of the longest dictionary name that covers it."""
    hits = [0] * len(words)
    for match in longest(list(matches)):
        bits = sum(1 << 2 * ENTITY_TYPES.index(type_) for type_ in {s.type for s in match.senses})
        for place, index in enumerate(covering(words, match.start, match.end)):
            hits[index] = bits << (place > 0)
    return hits


def collate(sentences: Sequence[Sentence]) -> dict[str, Array]:
    """Lay sentences end to end, so that no matrix product is spent on padding.

    Attention and parsing need rectangles: `piece_grid` and `word_grid` index into the long row,
    with -1 for padding, and `piece_cells` and `word_cells` lead back. Each sentence has its own
    row of words, but short ones share a row of pieces.
    """
    lengths = [len(sentence.pieces) for sentence in sentences]
    starts = np.cumsum([0, *lengths[:-1]])
    piece_grid, piece_cells = _packed(lengths)
    hits = np.concatenate([sentence.hits for sentence in sentences])
    return {
        "pieces": np.concatenate([sentence.pieces for sentence in sentences]),
        "shapes": np.concatenate([sentence.shapes for sentence in sentences]),
        "positions": np.concatenate([np.arange(n) for n in lengths]).clip(max=_POSITIONS - 1),
        "hits": (hits[:, None] >> np.arange(HIT_BITS) & 1).astype(np.float32),
        "piece_grid": piece_grid,
        "piece_cells": piece_cells,
        "words": np.concatenate([s.words + at for s, at in zip(sentences, starts, strict=True)]),
        **laid_out([len(sentence.words) for sentence in sentences]),
    }


def laid_out(lengths: Sequence[int]) -> dict[str, Array]:
    """The grid and cells of sentences with so many words."""
    filled = np.arange(max(lengths)) < np.array(lengths)[:, None]
    grid = np.where(filled, filled.cumsum().reshape(filled.shape) - 1, -1)
    return {"word_grid": grid, "word_cells": np.flatnonzero(filled)}


def _packed(lengths: Sequence[int]) -> tuple[Array, Array]:
    """A grid and its cells. Each sentence, longest first, goes in the first row that has room."""
    width, used, offsets = max(lengths), [0] * len(lengths), [0] * len(lengths)
    for sentence, length in sorted(enumerate(lengths), key=lambda each: -each[1]):
        row = next(row for row, taken in enumerate(used) if taken + length <= width)
        offsets[sentence] = row * width + used[row]
        used[row] += length
    cells = np.concatenate([np.arange(at, at + n) for at, n in zip(offsets, lengths, strict=True)])
    grid = np.full((np.count_nonzero(used), width), -1)
    grid.flat[cells] = np.arange(len(cells))
    return grid, cells
