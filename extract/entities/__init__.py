"""Finds a document's entities, and gives each its concept."""

from extract.entities.recogniser import MODES, Recogniser

__all__ = ["MODES", "Recogniser"]
