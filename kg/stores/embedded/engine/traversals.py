"""Hops of variable length, followed one step at a time for a whole frame of rows."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from kg.errors import LitbridgeError
from kg.stores.embedded.engine.codes import dense, firsts, matches
from kg.stores.embedded.engine.columns import NULL, Column
from kg.stores.embedded.engine.steps import Step, Used
from kg.stores.embedded.engine.streams import (
    ORIGIN,
    Frame,
    check_room,
    gathered,
    origins,
    size,
    taken,
)
from kg.stores.embedded.language.syntax import Hop
from kg.stores.tables import Numbers

# A search's start and a node that it reaches fit in one number.
_NODE_BITS = 36


def trails(frame: Frame, near: Numbers, hop: Hop, step: Step, sign: int) -> Iterator[Frame]:
    """The rows with each trail from their `near` node. `sign` is -1 if that is the hop's right."""
    fewest, most = hop.lengths or (1, 1)
    start = taken({**frame, step.far: Column(step.tables, near)}, near != NULL)
    # Depth first, so that only one frame of each length is held.
    waiting, cells = [iter([start])], [0]
    while waiting:
        length = len(waiting) - 1
        if (level := next(waiting[-1], None)) is None:
            waiting.pop()
            continue
        cells[length:] = [size(level) * len(level)]
        check_room(sum(cells))
        if length >= fewest:
            yield level
        if length != most:
            waiting.append(step(level, level[step.far].at, Used(sign * length, hop.variable)))


def shortest_trails(
    frame: Frame, near: Numbers, target: Numbers, hop: Hop, step: Step, *, every: bool
) -> Iterator[Frame]:
    """The rows with one, or `every`, shortest trail from their `near` node to their `target`."""
    fewest, most = hop.lengths or (1, 1)
    if fewest and (near == target).any():
        raise LitbridgeError("A shortest path needs two different nodes: add WHERE a <> b.")
    # One search serves all the rows that start at a node.
    starts, search = dense(near)
    goals = search << _NODE_BITS | target
    level = origins(len(starts)) | {step.far: Column(step.tables, starts)}
    reached: Numbers = np.arange(0)

    def places_of(level: Frame) -> Numbers:
        return level[ORIGIN].at << _NODE_BITS | level[step.far].at

    def hopeful(level: Frame) -> Frame:
        """A search's last step makes the most trails, of which only those that arrive count."""
        places = places_of(level)
        unmet = ~np.isin(goals, reached) & ~np.isin(goals, places) & (length + 1 != most)
        return taken(level, np.isin(places, goals) | np.isin(level[ORIGIN].at, search[unmet]))

    for length in count():
        places = places_of(level)
        new = np.flatnonzero(~np.isin(places, reached))
        new = new if every else new[firsts(dense(places[new])[1])]
        level, places = taken(level, new), places[new]
        reached = np.concatenate([reached, places])
        used: Frame = {slot: level[slot] for slot in level if isinstance(slot, Used)}
        for rows, found in matches([goals], [places]):
            yield taken(frame, rows) | taken(used, found)
        level = taken(level, np.isin(level[ORIGIN].at, search[~np.isin(goals, reached)]))
        if length == most or not size(level):
            return
        slot = Used(length, hop.variable)
        level = gathered(step(level, level[step.far].at, slot), [*used, slot, step.far], hopeful)
