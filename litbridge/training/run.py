"""Fits the encoder and all its heads to a recipe's corpora."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import torch

from extract.dictionary import Dictionary
from extract.encoder.inputs import Sentence, Splitter
from extract.encoder.runtime import VOCABULARY
from kg.errors import LitbridgeError
from kg.vocabulary import default_lexicon
from litbridge.training import pruning, weights
from litbridge.training.batches import batches
from litbridge.training.descent import Checkpoint, Losses, Schedule, descend
from litbridge.training.examples import Example, make_examples
from litbridge.training.objective import Objective
from litbridge.training.recipe import Recipe

Progress = Callable[[str, int, int, Losses], None]

_HEAD_HASTE = 5
_PRUNING_PIECES, _PRUNING_BATCH = 200_000, 1000


def fit(
    recipe: Recipe,
    base: Path,
    out: Path,
    *,
    units: int | None,
    pieces: int,
    seed: int,
    progress: Progress,
) -> Path:
    torch.manual_seed(seed)
    network = weights.load(base)
    splitter, dictionary = Splitter(base / VOCABULARY), Dictionary(default_lexicon())
    corpora = [make_examples(c, recipe.records(c), splitter, dictionary) for c in recipe.corpora]
    for corpus, examples in zip(recipe.corpora, corpora, strict=True):
        if not examples:
            raise LitbridgeError(f"the corpus {corpus.name} has no sentence to train on")
    if units:
        pruning.prune(network.reader.body, _sample(corpora, seed, progress), units)
    schedule = Schedule.scaled(pieces, steps=5000, batch_pieces=8000, rate=3e-4)
    settings = {"units": units, "pieces": pieces, "seed": seed, "base": str(base.resolve())}
    for step, losses in descend(
        Objective(network, recipe.corpora, splitter.mask),
        batches(corpora, schedule.batch_pieces, seed),
        schedule,
        Checkpoint(out, settings | {"corpora": [repr(c) for c in recipe.corpora]}),
        seed=seed,
        haste=_haste,
    ):
        progress("training", pieces * step // schedule.steps, pieces, losses)
    weights.export(network, base / VOCABULARY, out / "weights")
    return out / "weights"


def _sample(
    corpora: Sequence[Sequence[Example]], seed: int, progress: Progress
) -> Iterator[list[Sentence]]:
    batches_read = range(_PRUNING_BATCH, _PRUNING_PIECES + 1, _PRUNING_BATCH)
    for done, batch in zip(batches_read, batches(corpora, _PRUNING_BATCH, seed), strict=False):
        yield [example.sentence for example in batch]
        progress("pruning", done, _PRUNING_PIECES, {})


def _haste(parameter: str) -> float:
    return 1 if ".body." in parameter and not parameter.endswith(".hits") else _HEAD_HASTE
