"""Fits the encoder and all its heads to a recipe's corpora."""

from collections.abc import Callable
from pathlib import Path

import torch

from extract.dictionary import Dictionary
from extract.encoder.inputs import Splitter
from extract.encoder.runtime import VOCABULARY
from kg.errors import LitbridgeError
from kg.vocabulary import default_lexicon
from litbridge.training import weights
from litbridge.training.batches import batches
from litbridge.training.descent import Checkpoint, Losses, Schedule, descend
from litbridge.training.examples import make_examples
from litbridge.training.objective import Objective
from litbridge.training.recipe import Recipe

Progress = Callable[[str, int, int, Losses], None]

_HEAD_HASTE = 5


def fit(recipe: Recipe, base: Path, out: Path, pieces: int, seed: int, progress: Progress) -> Path:
    torch.manual_seed(seed)
    network = weights.load(base)
    splitter, dictionary = Splitter(base / VOCABULARY), Dictionary(default_lexicon())
    corpora = [make_examples(c, recipe.records(c), splitter, dictionary) for c in recipe.corpora]
    for corpus, examples in zip(recipe.corpora, corpora, strict=True):
        if not examples:
            raise LitbridgeError(f"the corpus {corpus.name} has no sentence to train on")
    schedule = Schedule.scaled(pieces, steps=5000, batch_pieces=8000, rate=3e-4)
    settings = {"pieces": pieces, "seed": seed, "corpora": [repr(c) for c in recipe.corpora]}
    for step, losses in descend(
        Objective(network, recipe.corpora, splitter.mask),
        batches(corpora, schedule.batch_pieces, seed),
        schedule,
        Checkpoint(out, settings | {"base": str(base.resolve())}),
        seed=seed,
        haste=lambda name: 1 if ".body." in name and not name.endswith(".hits") else _HEAD_HASTE,
    ):
        progress("training", pieces * step // schedule.steps, pieces, losses)
    weights.export(network, base / VOCABULARY, out / "weights")
    return out / "weights"
