"""The order of training: each corpus gets its share of the pieces, however large it is."""

from collections.abc import Iterator, Sequence
from random import Random

from litbridge.training.examples import Example

# Sentences are sorted by length within this many batches, since attention pads to the longest.
_SORTED_BATCHES = 8


def size(examples: Sequence[Example]) -> int:
    return sum(len(example.sentence.pieces) for example in examples)


def batches(
    corpora: Sequence[Sequence[Example]], pieces: int, seed: int
) -> Iterator[list[Example]]:
    """Endless batches of about `pieces` pieces, the same for the same seed."""
    random = Random(seed)
    stream = _interleaved(corpora, random)
    while True:
        pool = next(_runs(stream, pieces * _SORTED_BATCHES))
        pool.sort(key=lambda example: len(example.sentence.pieces))
        group = list(_runs(iter(pool), size(pool) // _SORTED_BATCHES))
        random.shuffle(group)
        yield from group


def _interleaved(corpora: Sequence[Sequence[Example]], random: Random) -> Iterator[Example]:
    waiting: list[list[Example]] = [[] for _ in corpora]
    spent = [0.0] * len(corpora)
    while True:
        turn = spent.index(min(spent))
        waiting[turn] = waiting[turn] or random.sample(corpora[turn], len(corpora[turn]))
        example = waiting[turn].pop()
        spent[turn] += len(example.sentence.pieces) / example.corpus.share
        yield example


def _runs(examples: Iterator[Example], pieces: int) -> Iterator[list[Example]]:
    """Consecutive runs, cut where the running total passes each multiple of `pieces`."""
    run, total = [], 0
    for example in examples:
        run.append(example)
        total += len(example.sentence.pieces)
        if total >= pieces:
            yield run
            run, total = [], total - pieces
    if run:
        yield run
