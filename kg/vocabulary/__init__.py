"""The concepts that litbridge knows, and their names."""

from kg.vocabulary.lexicon import Lexicon, Sense, default_lexicon

__all__ = ["Lexicon", "Sense", "default_lexicon"]
