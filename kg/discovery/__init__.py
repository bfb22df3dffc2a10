"""A-B-C discovery: connections that follow from the documents, though none of them states it."""

from kg.discovery.hypotheses import MOST_HOPS, discover
from kg.discovery.rankers import RANKERS

__all__ = ["MOST_HOPS", "RANKERS", "discover"]
