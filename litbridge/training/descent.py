"""The optimisation loop, with checkpoints that a repeated command resumes from."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch

from kg.errors import LitbridgeError

Losses = dict[str, float]

_CHECKPOINT_SECONDS = 240
_WARM_UP = 0.04


class Schedule(NamedTuple):
    """How a run's pieces are cut into steps."""

    batch_pieces: int
    steps: int
    rate: float

    @classmethod
    def scaled(cls, pieces: int, *, steps: int, batch_pieces: int, rate: float) -> "Schedule":
        """A full-length schedule, fitted to a run. A short run learns more from small steps."""
        batch = min(max(pieces // steps, 500), batch_pieces)
        return cls(batch, max(pieces // batch, 1), rate * (batch / batch_pieces) ** (1 / 3))


def descend(
    objective: torch.nn.Module,
    batches: Iterable[object],
    schedule: Schedule,
    checkpoint: "Checkpoint",
    *,
    seed: int,
    haste: Callable[[str], float] = lambda parameter: 1,
) -> Iterator[tuple[int, Losses]]:
    """Lower the sum of the losses that `objective` gives for a batch, and yield them by step.

    `haste` multiplies the rate of the parameter with a name.
    """
    device, halved = _hardware()
    # Products of tiny probabilities would otherwise take the processor's slow path.
    torch.set_flush_denormal(True)
    groups: dict[float, list[torch.nn.Parameter]] = {}
    for name, parameter in objective.to(device).named_parameters():
        groups.setdefault(schedule.rate * haste(name), []).append(parameter)
    optimiser = torch.optim.AdamW(
        [{"params": parameters, "lr": rate} for rate, parameters in groups.items()],
        betas=(0.9, 0.98),
        weight_decay=0.01,
        fused=True,
    )
    steps = schedule.steps
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (steps * _WARM_UP), 1 - step / steps)
    )
    checkpoint.restore(objective, optimiser, rates)
    for step, batch in islice(enumerate(batches, 1), rates.last_epoch, steps):
        # Seeded by the step, so that a resumed run equals an unbroken one.
        torch.manual_seed(seed * steps + step)
        with torch.autocast(device, torch.bfloat16, enabled=halved):
            losses = objective(batch)
        optimiser.zero_grad()
        torch.autograd.backward(list(losses.values()))
        torch.nn.utils.clip_grad_norm_(objective.parameters(), 2.0)
        optimiser.step()
        rates.step()
        if step == steps or checkpoint.is_due():
            checkpoint.save(objective, optimiser, rates)
        yield step, {name: loss.item() for name, loss in losses.items()}


def _hardware() -> tuple[str, bool]:
    """The device, and whether it has bfloat16 arithmetic. Emulated, that is 15 times slower."""
    if torch.cuda.is_available():
        return "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    return "cpu", bool(torch.cpu.get_capabilities().get("avx512_bf16"))


_Part = torch.nn.Module | torch.optim.Optimizer | torch.optim.lr_scheduler.LRScheduler


class Checkpoint:
    def __init__(self, folder: Path, settings: dict[str, object]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._path, self._settings = folder / "checkpoint.pt", settings
        self._saved = time.monotonic()

    def exists(self) -> bool:
        return self._path.exists()

    def is_due(self) -> bool:
        return time.monotonic() - self._saved > _CHECKPOINT_SECONDS

    def save(self, *parts: _Part) -> None:
        partial = self._path.with_suffix(".partial")
        torch.save((self._settings, [part.state_dict() for part in parts]), partial)
        partial.replace(self._path)
        self._saved = time.monotonic()

    def restore(self, *parts: _Part) -> None:
        if not self.exists():
            return
        settings, states = torch.load(self._path, map_location="cpu")
        if settings != self._settings:
            raise LitbridgeError(
                f"{self._path} has other settings; repeat those, or use another --out"
            )
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
