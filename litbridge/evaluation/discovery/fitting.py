"""Fits the learned ranker. Both parts learn to put the right rows of a list first, by softmax."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from kg.discovery import measures
from kg.discovery.arrays import Floats, flags
from kg.discovery.features import features
from kg.discovery.interest import settings
from kg.discovery.model import Model, Network
from litbridge.evaluation.discovery.slices import Case, Slice

_ROWS = 300  # candidates that are drawn for a start
_GOALS = 2  # of a start's later links, whose bridges are learnt from
# What all of a start's later links weigh, beside 1 for its specific ones.
_ANY = 0.15
_NETWORKS, _UNITS, _EPOCHS, _BATCH = 3, 16, 8, 16
_RATE, _DECAY = 0.01, 0.007
_PULL = 0.01  # of the powers towards 1/2, where the lists say nothing of a measure
# The least powers. A sign foresees nothing, but only a path with signs says what may follow.
_LEAST = {"signed": 0.35}


class Targets(NamedTuple):
    """Some of a start's candidates. Each stands for e to the power `offset` of them all."""

    rows: Floats
    offset: Floats
    gain: Floats


class Bridges(NamedTuple):
    """The bridges to a later link, with the logarithms of their paths' measures."""

    steps: dict[str, Floats]
    own: dict[str, Floats]
    gain: Floats


class Lessons(NamedTuple):
    targets: list[Targets]
    bridges: list[Bridges]


def lessons(cut: Slice, starts: int) -> Lessons:
    chance = np.random.default_rng(0)
    found = Lessons([], [])
    for case in cut.cases(starts):
        if case.links["any"][case.candidates].any():
            found.targets.append(_targets(case, chance))
            found.bridges.extend(_bridges(cut, case, chance))
    return found


def fit(taught: Sequence[Lessons]) -> Model:
    steps, bridges = _powers([bridges for each in taught for bridges in each.bridges])
    return Model(_network([targets for each in taught for targets in each.targets]), steps, bridges)


def _targets(case: Case, chance: np.random.Generator) -> Targets:
    """Later links and their likely rivals are drawn most, and count for that much less."""
    specific, later = (case.links[kind][case.candidates] for kind in ("specific", "any"))
    outlook = case.outlook
    rivalry = outlook.literature.frequency[case.candidates]
    gain = specific / max(case.links["specific"].sum(), 1) + _ANY * later / case.links["any"].sum()
    share = 0.7 * rivalry / rivalry.sum() + 0.3 * gain / gain.sum()
    # Evenly spaced draws, so that the sample's weights vary little.
    marks = (np.arange(_ROWS) + chance.random()) / _ROWS
    drawn = np.searchsorted(np.cumsum(share), marks).clip(max=len(share) - 1)
    weight = 1 / (_ROWS * share[drawn])
    return Targets(features(outlook)[case.candidates[drawn]], np.log(weight), gain[drawn] * weight)


def _bridges(cut: Slice, case: Case, chance: np.random.Generator) -> Iterator[Bridges]:
    """A bridge was right if the later papers on both ends name it, and it could be a mechanism."""
    literature, outlook = cut.earlier, case.outlook
    links, own = outlook.links, measures.of_bridges(literature)
    first = {k: outlook.spread(v) for k, v in measures.of_steps(links, outlook.first).items()}
    neighbours = flags(literature.size, outlook.first.target)
    goals = case.candidates[case.links["specific"][case.candidates]]
    for goal in chance.permutation(goals)[:_GOALS]:
        last = links.pairs(np.array([goal]), neighbours)
        ends = literature.hierarchy.lineage[[outlook.start, goal]].indices
        worth = literature.telling * ~(settings(literature) | flags(literature.size, ends))
        gain = (cut.company(outlook.start, goal) * worth)[last.target]
        if gain.any():
            second = measures.of_steps(links, last)
            yield Bridges(
                {name: np.log(first[name][last.target] * second[name]) for name in second},
                {name: np.log(values[last.target]) for name, values in own.items()},
                gain / gain.sum(),
            )


def _powers(lists: Sequence[Bridges]) -> tuple[dict[str, float], dict[str, float]]:
    """No power is negative, so a step never gains by being worse in some way."""
    logs = np.concatenate(
        [np.column_stack([*each.steps.values(), *each.own.values()]) for each in lists]
    )
    gain = np.concatenate([each.gain for each in lists])
    lengths = [len(each.gain) for each in lists]
    firsts = np.cumsum([0, *lengths[:-1]])

    def loss(powers: Floats) -> tuple[float, Floats]:
        weights = np.exp(logs @ powers)
        shares = weights / np.repeat(np.add.reduceat(weights, firsts), lengths)
        away = powers - 0.5
        value = -gain @ np.log(shares) / len(lists) + _PULL * away @ away / 2
        return value, (shares - gain) @ logs / len(lists) + _PULL * away

    bounds = [(_LEAST.get(name, 0), 3) for name in (*lists[0].steps, *lists[0].own)]
    best = optimize.minimize(loss, np.full(len(bounds), 0.5), jac=True, bounds=bounds)
    powers = iter(best.x.round(3).tolist())
    return {k: next(powers) for k in lists[0].steps}, {k: next(powers) for k in lists[0].own}


def _network(lists: Sequence[Targets]) -> Network:
    """The mean of a few networks, as one that takes features unscaled."""
    drawn, offset, gain = (np.array(part, np.float32) for part in zip(*lists, strict=True))
    rows = drawn.reshape(-1, drawn.shape[2])
    mean, scale = rows.mean(axis=0, dtype=np.float64), rows.std(axis=0, dtype=np.float64) + 1e-2
    scaled = Targets(((drawn - mean) / scale).astype(np.float32), offset, gain)
    fits = [_descend(scaled, np.random.default_rng(seed)) for seed in range(_NETWORKS)]
    hiddens, biases, outputs, linears = zip(*fits, strict=True)
    hidden = np.hstack(hiddens) / scale[:, None]
    return Network(
        low=rows.min(axis=0),
        high=rows.max(axis=0),
        hidden=hidden,
        bias=np.hstack(biases) - mean @ hidden,
        output=np.hstack(outputs) / _NETWORKS,
        linear=np.mean(linears, axis=0) / scale,
    )


def _descend(lists: Targets, chance: np.random.Generator) -> list[Floats]:
    """Adam, with a rate that falls to 0."""
    count, _, width = lists.rows.shape
    weights = [
        chance.normal(0, spread, shape).astype(np.float32)
        for spread, shape in ((0.05, (width, _UNITS)), (0, _UNITS), (0.1, _UNITS), (0, width))
    ]
    means, squares = ([np.zeros_like(part) for part in weights] for _ in range(2))
    order = np.concatenate([chance.permutation(count) for _ in range(_EPOCHS)])
    batches = np.array_split(order, -(-len(order) // _BATCH))
    for step, batch in enumerate(batches, 1):
        gradients = _gradients(weights, Targets(*(part[batch] for part in lists)))
        rate = _RATE * (1 - (step - 1) / len(batches))
        for part, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            gradient += _DECAY * part
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            part -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return weights


def _gradients(weights: Sequence[Floats], lists: Targets) -> list[Floats]:
    hidden, bias, output, linear = weights
    rows = lists.rows.reshape(-1, len(linear))
    units = np.maximum(rows @ hidden + bias, 0)
    scores = (units @ output + rows @ linear).reshape(lists.gain.shape) + lists.offset
    wanted = special.softmax(scores, axis=1) * lists.gain.sum(axis=1, keepdims=True)
    errors = (wanted - lists.gain).ravel() / len(scores)
    inner = np.outer(errors, output) * (units > 0)
    return [rows.T @ inner, inner.sum(axis=0), units.T @ errors, rows.T @ errors]
