"""The concepts that litbridge knows, and their names."""

from kg.vocabulary.catalogue import lexicon_of
from kg.vocabulary.layer import Sense
from kg.vocabulary.lexicon import Lexicon, default_lexicon

__all__ = ["Lexicon", "Sense", "default_lexicon", "lexicon_of"]
