"""What lies one and two steps from a start."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from kg.discovery.arrays import Flags, Floats, flags, row
from kg.discovery.links import Links
from kg.discovery.literature import Pairs


class Outlook:
    """`first` holds the steps from the start to those of the `bridges` that it is linked with."""

    def __init__(self, links: Links, start: int, bridges: Flags) -> None:
        self.links, self.literature, self.start = links, links.literature, start
        self.first = links.pairs(np.array([start]), bridges)

    def onward(self) -> Iterator[Pairs]:
        """Every second step to a concept that can be a target, a batch at a time."""
        return self.links.batches(self.first.target, self.literature.linked)

    @cached_property
    def shared(self) -> Floats:
        """The documents that support the first step to each concept."""
        return self.spread(self.first.shared)

    @cached_property
    def unmet(self) -> Flags:
        """The concepts that can be targets, and share no document with the start."""
        literature = self.literature
        met = literature.holds[row(literature.held_by, self.start)].indices
        return literature.linked & ~flags(literature.size, met)

    def spread(self, values: Floats) -> Floats:
        """A value for each first step, as one for each concept."""
        spread = np.zeros(self.literature.size, values.dtype)
        spread[self.first.target] = values
        return spread
