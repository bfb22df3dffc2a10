"""A-B-C discovery: connections that follow from the documents, though none of them states it."""

from kg.discovery.hypotheses import hypotheses
from kg.discovery.mechanism import EFFECTS
from kg.discovery.novelty import NOVELTIES
from kg.discovery.paths import paths
from kg.discovery.question import MOST_HOPS, Options
from kg.discovery.rankers import RANKERS
from kg.discovery.starts import screen

__all__ = [
    "EFFECTS",
    "MOST_HOPS",
    "NOVELTIES",
    "RANKERS",
    "Options",
    "hypotheses",
    "paths",
    "screen",
]
