"""Finds the lexicon's names in text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from kg.vocabulary import Lexicon, Sense
from kg.vocabulary.names import LONGEST_KEY, fold, is_symbol, keyed

# Marks that part two phrases, unless the name has them too. The stop of "E. coli" is not one.
_BREAK = re.compile(
    r"[,;:!?)\]]\s|\w\w\.\s|\s[-–(\[/]|\d\.\d|\n\s*\n|[=<>%\"“”—]|[a-z]/|['’](?!s\b)[a-z]"
)
# An article, or a lone letter before a number, as in "A 20-year-old".
_LOOSE_START = re.compile(r"(an?|the)\s|[a-z]\s\d+$", re.IGNORECASE)
_PROTEIN_BY_WEIGHT = re.compile(r"[pP]\d\d+")
_CAPITALS = re.compile(r"\b[A-Z]{2,}\b")
_CASELESS = re.compile(r"alpha|beta|gamma|delta|kappa|[^a-z]", re.IGNORECASE)


class Match(NamedTuple):
    start: int
    end: int
    senses: tuple[Sense, ...]


class Dictionary:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        lines = (files("kg.vocabulary") / "stop_words.txt").read_text("utf-8").splitlines()
        entries = [e for line in lines if not line.startswith("#") for e in line.split(", ")]
        self._stop_words = {fold(entry) if entry.islower() else entry for entry in entries}
        self._senses = lru_cache(maxsize=1 << 15)(self._fitting_senses)

    def matches(self, text: str) -> list[Match]:
        """Every name in the text, overlapping ones too, by start and then by end."""
        closed, starts, ends = keyed(text)
        found = []
        for offset, start in starts.items():
            for name in self._lexicon.keys_starting(closed[offset : offset + LONGEST_KEY]):
                end = ends.get(offset + len(name))
                senses = self._senses(text[start:end]) if end else ()
                if end and senses and not self._is_shouted(text, start, end):
                    found.append(Match(*_with_brackets(text, start, end), senses))
        return sorted(found)

    def _fitting_senses(self, written: str) -> tuple[Sense, ...]:
        senses = self._lexicon.lookup(written) if len(written) > 1 else ()
        if not is_added(senses) and (written in self._stop_words or _LOOSE_START.match(written)):
            return ()
        return tuple(sense for sense in senses if self._fits(written, sense))

    def _fits(self, written: str, sense: Sense) -> bool:
        if sense.doubtful or len(_BREAK.findall(written)) > len(_BREAK.findall(sense.name)):
            return False
        if fold(written) != fold(sense.name) and self._is_other_words(written):
            return False
        if is_symbol(sense.name) and _letters(written) in _with_plural(_letters(sense.name)):
            return True
        if fold(written) in self._stop_words and not sense.vocabulary:
            return False
        if is_symbol(sense.name):
            return self._is_recased_symbol(written, sense)
        # "CAT" is no cat, and "the syndrome" is not "THE syndrome".
        if written.isupper() and len(written) < 5 and self._lexicon.is_word(written):
            return False
        acronyms = filter(self._lexicon.is_word, _CAPITALS.findall(sense.name))
        return sense.name.isupper() or all(word in written for word in acronyms if len(word) > 2)

    def _is_other_words(self, written: str) -> bool:
        """Whether a name with other word breaks is a coincidence, as "atrial" in "a trial"."""
        words = written.split()
        if len(words) > 1:
            return any(len(word) < 4 and self._lexicon.is_word(word) for word in words)
        return self._lexicon.is_word(written)

    def _is_recased_symbol(self, written: str, sense: Sense) -> bool:
        """Whether it is a symbol in other letter case, as "Tnf" or "bcl-2", and not "rest"."""
        if _PROTEIN_BY_WEIGHT.fullmatch(written):
            return True
        letters = _letters(written)
        if any(map(self._lexicon.is_word, written.split())) or len(letters) < 2:
            return False
        if letters.lower() != _letters(sense.name).lower() and letters[-1] != "s":
            return False  # Folding took a plural from "KRAS", but "KRA" is not that.
        if not written.isalpha():
            return len(letters) > 2 or not written.islower()
        return len(letters) > 4 or (len(letters) > 2 and sense.type == "gene" and written.istitle())

    def _is_shouted(self, text: str, start: int, end: int) -> bool:
        """Whether it is a short word among others in capitals, as in "IT WAS BAD"."""
        if end - start > 4 or not text[start:end].isupper():
            return False
        before = text[max(start - 20, 0) : start].split(" ")[-2:-1]
        after = text[end : end + 20].split(" ")[1:2]
        return self._lexicon.is_word(text[start:end]) and any(
            len(word) > 1 and word.isupper() and self._lexicon.is_word(word.rstrip(".!"))
            for word in before + after
        )


def is_added(senses: Sequence[Sense]) -> bool:
    """Whether a user's vocabulary gives the name its first sense. That beats every guess here."""
    return bool(senses and senses[0].vocabulary and not senses[0].doubtful)


def longest(matches: Iterable[Match]) -> list[Match]:
    """The leftmost-longest matches that do not overlap."""
    kept: list[Match] = []
    for match in sorted(matches, key=lambda match: (match.start, -match.end)):
        if not kept or match.start >= kept[-1].end:
            kept.append(match)
    return kept


def _with_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in the bracket that a name opens or closes, as in "poly(ADP-ribose)"."""
    depth = text.count("(", start, end) - text.count(")", start, end)
    if depth > 0 and text[end : end + 1] == ")":
        return start, end + 1
    if depth < 0 and text[start - 1 : start] == "(":
        return start - 1, end
    return start, end


def _letters(name: str) -> str:
    """The letters whose case matters: those that are neither Greek nor a Greek letter's name."""
    return _CASELESS.sub("", name)


def _with_plural(letters: str) -> tuple[str, ...]:
    return (letters, f"{letters}s") if letters else ()
