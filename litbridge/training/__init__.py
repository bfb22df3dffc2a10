"""Fits the multi-task encoder and exports it as int8 ONNX. Needs the `train` extra."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from extract.encoder import SHIPPED_WEIGHTS
from kg.errors import LitbridgeError

PIECES = 6_000_000


def train(
    data: Path,
    out: Path,
    *,
    base: Path | None = None,
    recipe: Path | None = None,
    adapt: int = 0,
    units: int | None = None,
    pieces: int = PIECES,
    threads: int | None = None,
    seed: int = 0,
    progress: Callable[[str, int, int, dict[str, float]], None] = lambda *_: None,
) -> Path:
    """Train on `pieces` word pieces from the corpora in `data`, and return the weights' folder.

    `base` is a BERT folder or exported weights, by default the shipped ones. With `adapt`, it
    first gets a new vocabulary and that many pieces of masked words. With `units`, its
    feed-forward layers are then pruned to so many. A checkpoint in `out` is resumed. `progress`
    gets the stage, its pieces done, their total and the latest losses.
    """
    if not all(map(find_spec, ("torch", "onnx", "onnxscript", "safetensors"))):
        raise LitbridgeError('training needs the train extra: pip install ".[train]"')
    import torch

    from litbridge.training import adaptation
    from litbridge.training.recipe import SHIPPED_RECIPE, Recipe
    from litbridge.training.run import fit

    if threads:
        torch.set_num_threads(threads)
    plan = Recipe(recipe or SHIPPED_RECIPE, data)
    base = base or SHIPPED_WEIGHTS
    if adapt:
        base = adaptation.adapt(plan, base, out / "adapted", adapt, seed, progress)
    return fit(plan, base, out, units=units, pieces=pieces, seed=seed, progress=progress)
