"""Names too vague to be nodes. They would join every paper to every other."""

from importlib.resources import files

from extract.dictionary import is_added
from extract.entities.mentions import ANATOMY
from kg.vocabulary import Lexicon
from kg.vocabulary.names import fold, is_symbol

_WORDS = [
    word
    for line in (files(__package__) / "vague_words.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
    for word in line.split()
]
_VAGUE = frozenset(map(fold, _WORDS))
_SYMBOLS = frozenset(filter(is_symbol, _WORDS))
# Those that are still reported where the encoder tags them, by kind and last word.
_GENERIC = {
    kind: set(fold(words).split())
    for kind, words in {
        **dict.fromkeys(
            ANATOMY,
            "body cell cellular clone culture extracellular extract fluid intracellular line node "
            "oral organ sample section site specimen surface system tissue wall lesion",
        ),
        "disease": "lesion toxicity",
        "biological_process": "expression growth metabolism regulation repair replication "
        "secretion signaling",
        "species": "animal organism",
    }.items()
}


def is_generic(vague: str, kind: str) -> bool:
    return fold(vague).rpartition(" ")[2] in _GENERIC.get(kind, ())


def is_vague(name: str, lexicon: Lexicon) -> bool:
    folded = fold(name)
    if folded in _VAGUE:
        return (name in _SYMBOLS or not is_symbol(name)) and not is_added(lexicon.lookup(name))
    return _VAGUE.issuperset(folded.split()) and not lexicon.lookup(name)
