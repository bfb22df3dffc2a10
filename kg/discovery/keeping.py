"""Where the tables and matrices that are slow to make are kept: on disk, mapped into memory."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar

from kg.workspace import Snapshot, caches
from kg.workspace.caches import Value, digest

# The modules on which kept values depend. When one of them changes, all are made again.
_MODULES = (
    *("arrays", "coding", "company", "corpus", "edges", "generality", "hierarchy", "literature"),
    *("mending", "shelf", "tallies", "topics", "traits", "vectors"),
    *("../stores/projection", "../workspace/relinking"),
)
_RECIPE = digest([(Path(__file__).parent / f"{name}.py").read_bytes() for name in _MODULES])
# Versions that are kept of the whole graph, and of its parts.
_WHOLE, _PARTS = 3, 6


@dataclass(frozen=True)
class Keeper:
    """`part` tells a selection of the snapshot's documents from the others. It is "" for all."""

    snapshot: Snapshot
    part: str = ""

    def __call__(self, name: str, make: Callable[[], Value]) -> Value:
        """What `make` returns, which `kg.workspace.mapped` must be able to store."""
        snapshot = self.snapshot
        version = digest((snapshot.version, snapshot.lexicon.version, self.part, _RECIPE))
        prefix, keep = ("part", _PARTS) if self.part else ("whole", _WHOLE)
        # Each correction is mended from the uncorrected values, so it must not push them out.
        prefix = "corrected-" * bool(snapshot.corrections) + prefix
        return caches.mapped(snapshot.root, f"{prefix}-{name.strip('_')}", version, make, keep)

    def record(self, kind: type[Value], make: Callable[[], Value]) -> Value:
        """The same for a dataclass, which is kept under its own name."""
        return kind(**self(kind.__name__.lower(), lambda: vars(make())))

    @property
    def named(self) -> "Keeper":
        """For what does not depend on claims, and so outlives the rejection of one."""
        return replace(self, snapshot=self.snapshot.named)


class _Keeping(Protocol):
    keep: Keeper


Owner = TypeVar("Owner", bound=_Keeping)


def stored(make: Callable[[Owner], Value]) -> "cached_property[Value]":
    """A property that goes to its owner's `keep`."""
    return cached_property(lambda owner: owner.keep(make.__name__, lambda: make(owner)))
