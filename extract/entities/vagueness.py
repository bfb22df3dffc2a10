"""Names too vague to be nodes. They would join every paper to every other."""

from importlib.resources import files

from kg.vocabulary import Lexicon
from kg.vocabulary.names import fold, is_symbol

_VAGUE = frozenset(
    fold(word)
    for line in (files(__package__) / "vague_words.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
    for word in line.split()
)


def is_vague(name: str, lexicon: Lexicon) -> bool:
    folded = fold(name)
    if folded in _VAGUE:
        return not is_symbol(name)
    return _VAGUE.issuperset(folded.split()) and not lexicon.lookup(name)
