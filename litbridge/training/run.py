"""The training loop, with checkpoints that a repeated command resumes from."""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import torch

from extract.dictionary import Dictionary
from extract.encoder.inputs import Splitter
from extract.encoder.runtime import VOCABULARY
from kg.errors import LitbridgeError
from kg.vocabulary import default_lexicon
from litbridge.training import weights
from litbridge.training.batches import batches
from litbridge.training.examples import make_examples
from litbridge.training.objective import Objective
from litbridge.training.recipe import Recipe

Progress = Callable[[int, int, dict[str, float]], None]

_CHECKPOINT_SECONDS = 240
_WARM_UP = 0.04
_HEAD_RATE = 5


def fit(
    recipe: Recipe, base: Path, out: Path, pieces: int, seed: int, progress: Progress | None
) -> Path:
    device, halved = _hardware()
    torch.manual_seed(seed)
    # Products of tiny probabilities would otherwise take the processor's slow path.
    torch.set_flush_denormal(True)
    objective = Objective(weights.load(base), recipe.corpora).to(device)
    splitter, dictionary = Splitter(base / VOCABULARY), Dictionary(default_lexicon())
    corpora = [make_examples(c, recipe.records(c), splitter, dictionary) for c in recipe.corpora]
    for corpus, examples in zip(recipe.corpora, corpora, strict=True):
        if not examples:
            raise LitbridgeError(f"the corpus {corpus.name} has no sentence to train on")

    # A short run learns more from many small steps.
    batch_pieces = min(max(pieces // 5000, 500), 8000)
    steps = max(pieces // batch_pieces, 1)
    optimiser = _optimiser(objective, rate=3e-4 * (batch_pieces / 8000) ** (1 / 3))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (steps * _WARM_UP), 1 - step / steps)
    )
    settings = {"pieces": pieces, "seed": seed, "corpora": [repr(c) for c in recipe.corpora]}
    checkpoint = _Checkpoint(out, settings | {"base": str(base.resolve())})
    checkpoint.restore(objective, optimiser, schedule)

    plan = islice(enumerate(batches(corpora, batch_pieces, seed), 1), schedule.last_epoch, steps)
    for step, examples in plan:
        # Seeded by the step, so that a resumed run equals an unbroken one.
        torch.manual_seed(seed * steps + step)
        shown = [
            each.masked(splitter.mask) if torch.rand(()) < each.corpus.masked_share else each
            for each in examples
        ]
        with torch.autocast(device, torch.bfloat16, enabled=halved):
            losses = objective(shown)
        optimiser.zero_grad()
        torch.autograd.backward(list(losses.values()))
        torch.nn.utils.clip_grad_norm_(objective.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        if step == steps or checkpoint.is_due():
            checkpoint.save(objective, optimiser, schedule)
        if progress:
            progress(pieces * step // steps, pieces, {n: x.item() for n, x in losses.items()})
    weights.export(objective.network, base / VOCABULARY, out / "weights")
    return out / "weights"


def _hardware() -> tuple[str, bool]:
    """The device, and whether it has bfloat16 arithmetic. Emulated, that is 15 times slower."""
    if torch.cuda.is_available():
        return "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    return "cpu", bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _optimiser(objective: Objective, rate: float) -> torch.optim.Optimizer:
    groups: dict[float, list[torch.nn.Parameter]] = {rate: [], rate * _HEAD_RATE: []}
    for name, parameter in objective.named_parameters():
        pretrained = ".body." in name and not name.endswith(".hits")
        groups[rate if pretrained else rate * _HEAD_RATE].append(parameter)
    settings = [{"params": parameters, "lr": lr} for lr, parameters in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


_Part = torch.nn.Module | torch.optim.Optimizer | torch.optim.lr_scheduler.LRScheduler


class _Checkpoint:
    def __init__(self, folder: Path, settings: dict[str, object]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._path, self._settings = folder / "checkpoint.pt", settings
        self._saved = time.monotonic()

    def is_due(self) -> bool:
        return time.monotonic() - self._saved > _CHECKPOINT_SECONDS

    def save(self, *parts: _Part) -> None:
        partial = self._path.with_suffix(".partial")
        torch.save((self._settings, [part.state_dict() for part in parts]), partial)
        partial.replace(self._path)
        self._saved = time.monotonic()

    def restore(self, *parts: _Part) -> None:
        if not self._path.exists():
            return
        settings, states = torch.load(self._path, map_location="cpu")
        if settings != self._settings:
            raise LitbridgeError(
                f"{self._path} has other settings; repeat those, or use another --out"
            )
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
