"""Concepts for the names that link to nothing: `litbridge:<type>/<normalised text>`.

A concept's name and type follow from its id alone, so every document agrees on them.
"""

import re
import unicodedata

from kg.records import Concept
from kg.vocabulary import Lexicon
from kg.vocabulary.names import PIECE, fold

# Endings of international non-proprietary names.
_DRUG_STEM = re.compile(
    r"\w{3}(?:mab|nib|cept|vir|parib|ciclib|lisib|zomib|gliflozin|gliptin|glutide|sartan|pril|olol"
    r"|statin|platin|taxel|tecan|oxacin|cillin|conazole|prazole|xaban|gepant|triptan|rsen|siran"
    r"|leucel|vec)\b|\bvaccines?$"
)


# The semantic type of a disease that is also a piece of anatomy, by the last word of its name.
_GROWTHS = {
    "neop": re.compile(
        r"(?:tumor|cancer|(?<!c)(?<!str)(?<!hemat)(?<!granul)(?<!ather)\Boma|sarcoma|leukemia"
        r"|neoplas(?:m|ia|tic)|malignancy|metastasis|xenograft)$"
    ),
    "anab": re.compile(r"\b(?:lesion|wound|ulcer|cyst|plaque|nodule|polyp|scar|thrombus)$"),
}


def growth_type(name: str) -> str | None:
    folded = fold(name)
    return next((type_ for type_, word in _GROWTHS.items() if word.search(folded)), None)


def is_medicine(name: str) -> bool:
    return bool(_DRUG_STEM.search(name.lower()))


def unlinked_concept(lexicon: Lexicon, written: str, type_: str) -> Concept:
    pieces = PIECE.findall(unicodedata.normalize("NFKC", written))
    words = " ".join(_plain(lexicon, piece) for piece in pieces).split() or written.split()
    name = _capitalised(lexicon, words)
    growth = growth_type(name) if type_ == "disease" else None
    curie = f"litbridge:{type_}/{'_'.join(words)}"
    return Concept(curie, name, type_, semantic_types=(growth,) if growth else ())


def _plain(lexicon: Lexicon, piece: str) -> str:
    """The folded word, unless folding leaves no word: "tumours" is "tumor", "herpes" stays."""
    folded, lower = fold(piece), piece.lower()
    if folded == lower or not piece.isascii() or not folded.isalpha() or lexicon.is_word(folded):
        return folded
    is_plural_acronym = piece == f"{folded.upper()}s"
    is_listed = any(sense.name.lower() == folded for sense in lexicon.lookup(folded))
    return folded if is_plural_acronym or is_listed else lower


def _capitalised(lexicon: Lexicon, words: list[str]) -> str:
    """Restore the look of symbols: "zx 12 antigen" is shown as "ZX12 antigen"."""
    shown = (w if len(w) > 5 or (len(w) > 1 and lexicon.is_word(w)) else w.upper() for w in words)
    return re.sub(r"(?<=[A-Z]) (?=\d)| (?=\+)", "", " ".join(shown))
