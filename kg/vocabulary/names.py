"""The one normal form of a name. The lexicon is keyed by it: compile again after a change."""

import re
import unicodedata
from functools import lru_cache

# A run of letters with its possessive, a number, or the plus of "CD4+". Group 1 is what counts.
PIECE = re.compile(r"((?:[^\W\d_][\u0300-\u036f]*)+|\d+|\+)(?:['’][sS]\b)?")

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
)
_GREEK = {ord("α") + i: f" {name} " for i, name in enumerate(_GREEK_NAMES.split())}
_GLUED_GREEK = re.compile(r"(alpha|beta|gamma|delta|kappa)(?=[a-z]?$)")  # TNFalpha, NFkappaB
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2}s$")
_IRREGULAR = {
    **{"ii": "2", "iii": "3", "iv": "4", "vii": "7", "viii": "8", "ix": "9"},
    **{"mice": "mouse", "feet": "foot", "teeth": "tooth", "women": "woman", "men": "man"},
    **{"testes": "testis", "diagnoses": "diagnosis", "psychoses": "psychosis"},
    **{word: word for word in ("species", "series", "diabetes", "herpes", "rabies", "caries")},
    **{"children": "child", "nuclei": "nucleus", "fungi": "fungus", "emboli": "embolus"},
    **{"thrombi": "thrombus", "metastases": "metastasis", "mitochondria": "mitochondrion"},
    **{"bacteria": "bacterium", "ganglia": "ganglion", "cilia": "cilium"},
}
_PLURALS = (
    (re.compile(r"(?<=..)ies$"), "y"),
    (re.compile(r"(ss|x|sh|[^a]ch|virus|etus|sinus)es$"), r"\1"),
    (re.compile(r"(?<=..[^siu])s$"), ""),
    (re.compile(r"(?<=...)ae$"), "a"),
)
_BRITISH = (
    (re.compile(r"(?<=..[^aeiou])our|(?<=od)our|(?<=avi)our"), "or"),
    (re.compile(r"ae(?=[^r]..)|^oe|oe(?=soph|dem|strog|strad|a$|al$|liac|tal$|tus|ba$|ost)"), "e"),
    (re.compile(r"(?<=...[iy])s(?=ation|ed$|ing$)"), "z"),
    (re.compile(r"(?<=..[bt])re$"), "er"),
    (re.compile(r"sulph"), "sulf"),
    (re.compile(r"leuc(?=o|em)"), "leuk"),
    (re.compile(r"signall"), "signal"),
    (re.compile(r"^ageing"), "aging"),
)
# The commas of a systematic chemical name are no inversion.
_INVERTED = re.compile(r"[\w'/ -]*[\w'](, \w[\w'/ -]*(?<!-)){1,3}")
_DIGIT_GAP = re.compile(r"(?<!\d) | (?!\d)")
# A word goes on here, or a number has decimals.
_INSIDE = re.compile(r"[^\W_]|(?<=\d)\.\d")
# Longer names are not looked for in text.
LONGEST_KEY = 120


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """Lower-case words, without punctuation, accents, plurals, possessives or British spellings.

    >>> fold("IL-1β"), fold("Crohn's tumours")
    ('il 1 beta', 'crohn tumor')
    """
    return " ".join(filter(None, map(_fold_piece, PIECE.findall(text))))


@lru_cache(maxsize=1 << 16)
def key(text: str) -> str:
    """The folded name closed up, so that "cyclo-oxygenase" finds "cyclooxygenase"."""
    return _DIGIT_GAP.sub("", fold(text))


def keyed(text: str) -> tuple[str, dict[int, int], dict[int, int]]:
    """The text as one key, and where its words start and end, from key offset to text offset."""
    parts, starts, ends = [" "], {}, {}
    offset = 1
    for piece in PIECE.finditer(text):
        part = key(piece[1])
        if not part:
            continue
        start, end = piece.span()
        if part[0].isdigit() and parts[-1][-1].isdigit():
            parts.append(" ")
            offset += 1
        if not text[start - 1 : start].isalnum():
            starts[offset] = start
        parts.append(part)
        offset += len(part)
        if not _INSIDE.match(text, end):
            ends[offset] = piece.end(1)
    return "".join(parts), starts, ends


@lru_cache(maxsize=1 << 16)
def _fold_piece(piece: str) -> str:
    if _PLURAL_ACRONYM.search(piece):
        piece = piece[:-1]
    if not piece.isascii():
        # In older papers the German sharp s stands in for beta.
        letters = unicodedata.normalize("NFKD", piece.replace("ß", "β")).casefold()
        piece = "".join(c for c in letters if not unicodedata.combining(c)).translate(_GREEK)
    return " ".join(map(_fold_word, _GLUED_GREEK.sub(r" \1 ", piece.lower()).split()))


def _fold_word(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    for pattern, replacement in (*_PLURALS, *_BRITISH):
        word = pattern.sub(replacement, word)
    return word


def uninverted(name: str) -> str:
    """An index's "Ataxia, Cerebellar" as "Cerebellar Ataxia"; any other name unchanged."""
    return " ".join(reversed(name.split(", "))) if _INVERTED.fullmatch(name) else name


def is_symbol(name: str) -> bool:
    """Whether a name is written as an acronym or code: "REST", "mTOR", "p53", but not "Rest"."""
    return " " not in name and bool(re.search(r"[^\W_][A-Z]|\d|^.$", name)) and len(name) < 12
