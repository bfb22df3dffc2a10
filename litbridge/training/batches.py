"""The order of training: each corpus gets its share of the pieces, however large it is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import TypeVar

from litbridge.training.examples import Example

T = TypeVar("T")

# Sentences are sorted by length within this many batches, since attention pads to the longest.
_SORTED_BATCHES = 8


def _length(example: Example) -> int:
    return len(example.sentence.pieces)


def batches(
    corpora: Sequence[Sequence[Example]], pieces: int, seed: int
) -> Iterator[list[Example]]:
    """Endless batches of about `pieces` pieces, the same for the same seed."""
    random = Random(seed)
    stream = _interleaved(corpora, random)
    while True:
        pool = next(runs(stream, _length, pieces * _SORTED_BATCHES))
        pool.sort(key=_length)
        group = list(runs(pool, _length, sum(map(_length, pool)) // _SORTED_BATCHES))
        random.shuffle(group)
        yield from group


def _interleaved(corpora: Sequence[Sequence[Example]], random: Random) -> Iterator[Example]:
    waiting: list[list[Example]] = [[] for _ in corpora]
    spent = [0.0] * len(corpora)
    while True:
        turn = spent.index(min(spent))
        waiting[turn] = waiting[turn] or random.sample(corpora[turn], len(corpora[turn]))
        example = waiting[turn].pop()
        spent[turn] += _length(example) / example.corpus.share
        yield example


def runs(items: Iterable[T], length: Callable[[T], int], pieces: int) -> Iterator[list[T]]:
    """Consecutive runs, cut where the running total passes each multiple of `pieces`."""
    run, total = [], 0
    for item in items:
        run.append(item)
        total += length(item)
        if total >= pieces:
            yield run
            run, total = [], total - pieces
    if run:
        yield run
