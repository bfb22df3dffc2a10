"""From the heads' scores to well-formed spans and trees."""

from collections.abc import Iterable, Iterator

import numpy as np

from extract.encoder.inputs import Array
from extract.encoder.labels import BEGIN, INSIDE, OUTSIDE

# Added to a path for going from the row's tag to the column's.
_STEPS = np.zeros((3, 3), np.float32)
_STEPS[OUTSIDE, INSIDE] = -np.inf
_PADDING = np.array([0, -99, -99], np.float32)


def best_spans(scores: Array, grid: Array) -> Iterator[tuple[int, int, int, float]]:
    """First word, last word, kind and confidence, by Viterbi over each sentence and kind.

    `scores` are log probabilities by word, kind and tag.
    """
    padded = np.where((grid >= 0)[:, :, None, None], scores[grid], _PADDING)
    sentences, kinds = np.nonzero((padded.argmax(3) != OUTSIDE).any(1))
    lanes = padded[sentences, :, kinds]
    tags = _viterbi(lanes)
    for lane, first in zip(*np.nonzero(tags == BEGIN), strict=True):
        end = first + 1
        while end < tags.shape[1] and tags[lane, end] == INSIDE:
            end += 1
        confidence = 1 - float(np.exp(lanes[lane, first:end, OUTSIDE]).mean())
        words = grid[sentences[lane]]
        yield int(words[first]), int(words[end - 1]), int(kinds[lane]), confidence


def faint_spans(
    scores: Array, spans: Iterable[tuple[int, int, int, float]], least: float
) -> Iterator[tuple[int, int, int, float]]:
    """Single words that lie in no span of a kind, yet have at least that chance of being one."""
    chances = 1 - np.exp(scores[:, :, OUTSIDE])
    for first, last, kind, _ in spans:
        chances[first : last + 1, kind] = 0
    for word, kind in np.argwhere(chances >= least).tolist():
        yield word, word, kind, float(chances[word, kind])


def _viterbi(lanes: Array) -> Array:
    count, length, _ = lanes.shape
    best = lanes[:, 0] + _STEPS[OUTSIDE]
    came_from = np.zeros((length, count, 3), np.intp)
    for place in range(1, length):
        options = best[:, :, None] + _STEPS
        came_from[place] = options.argmax(1)
        best = options.max(1) + lanes[:, place]
    tags = np.empty((count, length), np.intp)
    tags[:, -1] = best.argmax(1)
    every = np.arange(count)
    for place in range(length - 1, 0, -1):
        tags[:, place - 1] = came_from[place, every, tags[:, place]]
    return tags


def best_tree(arcs: Array) -> list[int]:
    """Each word's best head, with cycles and extra roots cut where that costs least."""
    regret = arcs.max(1, keepdims=True) - arcs
    heads: list[int] = regret.argmin(1).tolist()
    root = int((arcs.diagonal() - np.logaddexp.reduce(arcs, axis=1)).argmax())
    heads[root] = root
    while True:
        # After as many steps up as there are words, each word is at the root or on a cycle.
        tops = np.array(heads)
        for _ in range(len(heads).bit_length()):
            tops = tops[tops]
        loose, attached = np.unique(tops[tops != root]), np.flatnonzero(tops == root)
        if not len(loose):
            return heads
        word, head = divmod(int(regret[np.ix_(loose, attached)].argmin()), len(attached))
        heads[loose[word]] = int(attached[head])
