"""Questions about what a graph holds: which concept, which documents, which stated relations."""

from kg.ask.bm25 import search
from kg.ask.neighbourhood import neighbours
from kg.ask.terms import resolve, suggest

__all__ = ["neighbours", "resolve", "search", "suggest"]
