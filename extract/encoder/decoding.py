"""From the heads' scores to well-formed spans and trees."""

from collections.abc import Iterable, Iterator

import numpy as np

from extract.encoder.inputs import Array
from extract.encoder.labels import BEGIN, DEPENDENCIES, INSIDE, OUTSIDE

# A score, and the tags that earn it.
_Path = tuple[float, list[int]]

_PADDING = np.array([0, -99, -99], np.float32)

# The labels that a word never has, and those that it seldom has, before its head and after it.
_SIDES = (
    ("root conj", "acl acomp agent appos attr dobj oprd pcomp pobj prt relcl xcomp"),
    ("root compound", "aux auxpass csubj csubjpass det expl mark nsubj nsubjpass poss predet"),
)
_SELDOM = 4  # in log odds
_HANDICAPS = np.array(
    [
        np.select([np.isin(DEPENDENCIES, each.split()) for each in side], [np.inf, _SELDOM])
        for side in _SIDES
    ]
)


def best_spans(scores: Array, grid: Array) -> Iterator[tuple[int, int, int, float]]:
    """First word, last word, kind and confidence, by Viterbi over each sentence and kind.

    `scores` are log probabilities by word, kind and tag.
    """
    is_word = (grid >= 0)[:, :, None]
    is_tagged = scores[:, :, OUTSIDE] < scores.max(2)
    sentences, kinds = np.nonzero((is_tagged[grid] & is_word).any(1))
    lanes = np.where(is_word[sentences], scores[grid[sentences], kinds[:, None]], _PADDING)
    # Each word's best tag will do, unless a span then has no beginning.
    tags = lanes.argmax(2)
    unbegun = (np.diff(tags, prepend=OUTSIDE) == INSIDE - OUTSIDE).any(1)
    for faulty in np.flatnonzero(unbegun).tolist():
        tags[faulty] = _viterbi(lanes[faulty].tolist())
    lane, place = np.nonzero(tags != OUTSIDE)
    starts = np.flatnonzero(tags[lane, place] == BEGIN)
    lengths = np.diff(starts, append=len(lane))
    doubts = np.add.reduceat(np.exp(lanes[lane, place, OUTSIDE]), starts) / lengths
    firsts = grid[sentences[lane], place][starts]
    columns = firsts, firsts + lengths - 1, kinds[lane[starts]], 1 - doubts
    return zip(*(column.tolist() for column in columns), strict=True)


def faint_spans(
    scores: Array, spans: Iterable[tuple[int, int, int, float]], least: float
) -> Iterator[tuple[int, int, int, float]]:
    """Single words that lie in no span of a kind, yet have at least that chance of being one."""
    chances = 1 - np.exp(scores[:, :, OUTSIDE])
    for first, last, kind, _ in spans:
        chances[first : last + 1, kind] = 0
    for word, kind in np.argwhere(chances >= least).tolist():
        yield word, word, kind, float(chances[word, kind])


def _viterbi(lane: list[list[float]]) -> list[int]:
    """Keeps the best path so far, and the best of those that end in a span."""
    best: _Path = (0, [])
    spanning: _Path = (-np.inf, [])
    for scores in lane:
        spanning = max(_then(best, BEGIN, scores), _then(spanning, INSIDE, scores))
        best = max(_then(best, OUTSIDE, scores), spanning)
    return best[1]


def _then(path: _Path, tag: int, scores: list[float]) -> _Path:
    return path[0] + scores[tag], [*path[1], tag]


def best_tree(arcs: Array) -> list[int]:
    """Each word's best head, with cycles and extra roots cut where that costs least."""
    regret = arcs.max(1, keepdims=True) - arcs
    heads: list[int] = regret.argmin(1).tolist()
    # The word that is likeliest to be its own head.
    root = int((regret.diagonal() + np.log(np.exp(-regret).sum(1))).argmin())
    heads[root] = root
    while True:
        # After as many steps up as there are words, each word is at the root or on a cycle.
        tops = np.array(heads)
        for _ in range(len(heads).bit_length()):
            tops = tops[tops]
        if (tops == root).all():
            return heads
        loose, attached = np.unique(tops[tops != root]), np.flatnonzero(tops == root)
        word, head = divmod(int(regret[np.ix_(loose, attached)].argmin()), len(attached))
        heads[loose[word]] = int(attached[head])


def best_labels(scores: Array, follows: Array) -> Array:
    """The network is not told which words follow their heads, and may call an object a subject."""
    labels: Array = (scores - _HANDICAPS[follows.astype(int)]).argmax(1)
    return labels
