"""Fits the multi-task encoder and exports it as int8 ONNX. Needs the `train` extra."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from extract.encoder import SHIPPED_WEIGHTS
from kg.errors import LitbridgeError


def train(
    data: Path,
    out: Path,
    *,
    base: Path | None = None,
    recipe: Path | None = None,
    pieces: int = 6_000_000,
    threads: int | None = None,
    seed: int = 0,
    progress: Callable[[int, int, dict[str, float]], None] | None = None,
) -> Path:
    """Train on `pieces` word pieces from the corpora in `data`, and return the weights' folder.

    `base` is a BERT folder or exported weights, by default the shipped ones. A checkpoint in
    `out` is resumed. `progress` gets the pieces done, their total and the latest losses.
    """
    if not all(map(find_spec, ("torch", "onnx", "onnxscript", "safetensors"))):
        raise LitbridgeError('training needs the train extra: pip install ".[train]"')
    import torch

    from litbridge.training.recipe import SHIPPED_RECIPE, Recipe
    from litbridge.training.run import fit

    if threads:
        torch.set_num_threads(threads)
    plan = Recipe(recipe or SHIPPED_RECIPE, data)
    return fit(plan, base or SHIPPED_WEIGHTS, out, pieces, seed, progress)
