"""The concepts that litbridge knows, and their names.

A `lexicon` is a stack of layers (`layer`, `table`, `writing`), keyed by the normal form of `names`.
The lowest is shipped. A graph's `catalogue` lists the vocabularies that users lay over it: `adding`
stores one, `matching` and `compiling` make its layer, and `changes` finds the documents it touches.
"""

from kg.vocabulary.catalogue import lexicon_of
from kg.vocabulary.layer import Sense
from kg.vocabulary.lexicon import Lexicon, default_lexicon

__all__ = ["Lexicon", "Sense", "default_lexicon", "lexicon_of"]
