"""Finds the abbreviations that a text defines: "long form (LF)", or "LF (long form)".

As in Schwartz and Hearst's method, the short form's letters must occur in order in the long form.
Where they take the first such alignment, this scores them all and keeps the best.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from kg.records import Span
from kg.vocabulary.names import fold

# How far a long form may start before its bracket, and how much a bracket may hold.
_REACH = 150
_BRACKET = re.compile(r"[()\[\]]")
_CLAUSE_BREAK = re.compile(r"(?<=\w\w)[.?!]\s+(?![a-z])|[;:=]\s|\n\s*\n")
_ASIDE = re.compile(r"[,;:]\s|\s(?:or|and|also)\s")
# No name holds a count or a test's result, as in "donors (n=3) and".
_STATISTIC = re.compile(r"=|[(\[][Pp] ?[<>]|\d ?%[)\]]")
_SHORT_FORM = re.compile(r"[^\W_][\w/&+'’.,()\[\]‐‑–-]*(?: [\w/+.()-]+){0,2}")
_NO_SHORT_FORM = re.compile(
    r"[ivx]+|I{2,3}|[a-z]|e\.g\.?|i\.e\.?|(?:Fig|Table|Ref|[Gg]roup)\b.*|[\d.,]+[ -]?[a-z/]+"
    r"|[a-z\d]+ [a-z\d ]+"
)
# What a chemical's name starts with, as in "1,3-butadiene" or "N-acetylcysteine".
_LOCANTS = re.compile(r"(?<![\w,'-])(?:(?:(?:\d['′]?,?){1,6}|[A-Zα-ω]|alpha|beta|gamma)-)+$")
# A run of letters, cut before a capital that follows lower case; or a digit.
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d")
_TWO_CAPITALS = re.compile(r"[A-Z].*[A-Z\d]")
_CLOSING_NUMBER = re.compile(r"(?<=[a-z]{3})\d$")
_LAST_WORD = re.compile(r"\S+$")
_MINOR_WORDS = frozenset("a an and as at by de for from in of on or s the to with".split())
_CLAUSE_WORDS = frozenset(
    "is are was were be been has have had that which who we whereas but than".split()
)
_NUMERALS = {
    word: str(number)
    for words in ("one two three four five six seven eight nine", "i ii iii iv v vi vii viii ix")
    for number, word in enumerate(words.split(), 1)
}

# What a letter of the short form earns, by where in the long form it is found.
_AT_START, _NEXT_LETTER, _SAME_WORD, _INSIDE_NEW_WORD = 1.0, 0.4, 0.2, -0.5
_SKIPPED_WORD = -0.6
_LEAST_SCORE = 0.25
# Within one word. Scoring grows with the square of the places.
_MOST_PLACES = 3


class Abbreviation(NamedTuple):
    short: Span
    long: Span


def find_abbreviations(text: str) -> list[Abbreviation]:
    """Every definition, in the order of the short forms."""
    found = (_definition(text, *bracket) for bracket in _brackets(text))
    return sorted(filter(None, found))


def _brackets(text: str) -> Iterator[tuple[int, int]]:
    """The offsets of each opening bracket and of the one that closes it."""
    opened = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened and bracket.start() - (start := opened.pop()) < _REACH:
            yield start, bracket.start()


def _definition(text: str, opening: int, closing: int) -> Abbreviation | None:
    reach = max(0, opening - _REACH)
    breaks = [found.end() for found in _CLAUSE_BREAK.finditer(text, reach, opening)]
    before = _stripped(text, max([reach, *breaks]), opening)
    inside = _stripped(text, opening + 1, closing)
    aside = _ASIDE.search(text, *inside)
    short = Span(inside.start, aside.start()) if aside else inside
    # "poly(A)" defines nothing, but a space is often missing in "heart rate(HR)".
    attached = before.end == opening
    if attached and not (
        _TWO_CAPITALS.search(text, *short) and not text[closing + 1 : closing + 2].isalnum()
    ):
        return None
    if long := _long_form(text, short, before):
        return Abbreviation(short, long)
    if long := _rearranged(text, short, before):
        return Abbreviation(short, long)
    if not attached and (word := _LAST_WORD.search(text, *before)) and not word[0].islower():
        for explained in (short, inside):
            if _long_form(text, Span(*word.span()), explained) == explained:
                return Abbreviation(Span(*word.span()), explained)
    return None


def _long_form(text: str, short: Span, window: Span) -> Span | None:
    """The end of the window that best spells out the short form."""
    written = text[short.start : short.end]
    if not _is_short_form(written):
        return None
    parts = list(_PART.finditer(text, *window))
    letters = "".join(map(_initial, filter(str.isalnum, written)))
    if written.endswith("s") and not written.islower():
        letters = letters[:-1] or letters
    words = [part[0].lower() for part in parts]
    # In "prostaglandin E (PGE2)", the closing number is not spelled out.
    if not any(word.isdigit() or word in _NUMERALS for word in words[-3:]):
        letters = _CLOSING_NUMBER.sub("", letters)
    best, least = None, _LEAST_SCORE * len(letters)
    for first in reversed(range(max(0, len(words) - len(letters) - 6), len(words))):
        if words[first] in _CLAUSE_WORDS:
            break
        if _initial(words[first]) != letters[0] or words[first] in _MINOR_WORDS:
            continue
        span = Span(_word_start(text, parts[first].start(), window.start), window.end)
        score = _alignment(letters, words[first:])
        if score >= least and _can_define(text[span.start : span.end], written):
            best, least = span, score + 0.01
    return best


def _rearranged(text: str, short: Span, window: Span) -> Span | None:
    """The last words, if their initials come in another order, as in "tidal volume (VT)"."""
    written = text[short.start : short.end]
    letters = sorted(filter(str.isalnum, written.lower()))
    if len(letters) < 2 or written.islower() or not _is_short_form(written):
        return None
    parts = [part for part in _PART.finditer(text, *window) if part[0] not in _MINOR_WORDS]
    last = parts[-len(letters) :]
    if sorted(_initial(part[0]) for part in last) != letters:
        return None
    span = Span(last[0].start(), window.end)
    return span if _can_define(text[span.start : span.end], written) else None


def _is_short_form(written: str) -> bool:
    return (
        len(written) <= 14
        and any(map(str.isalpha, written))
        and _SHORT_FORM.fullmatch(written) is not None
        and not _NO_SHORT_FORM.fullmatch(written)
        and written not in _MINOR_WORDS
        and is_balanced(written)
    )


def _can_define(long: str, short: str) -> bool:
    return (
        len(long) > len(short) + 2
        and short.split()[0] not in long.split()
        and is_balanced(long)
        and not _STATISTIC.search(long)
    )


def _alignment(letters: str, words: list[str]) -> float:
    """The score of the best way to find the letters in the words, the first in the first."""
    skipped = [0, *accumulate(int(w not in _MINOR_WORDS and not w.isdigit()) for w in words)]
    # The best score so far, by the word and place at which the latest letter was found.
    scores = {(0, 0): _AT_START}
    for letter in letters[1:]:
        following = {}
        for word, place in _places(letter, words):
            options = [
                score + _gain(word, place, last_word, last_place, skipped)
                for (last_word, last_place), score in scores.items()
                if (last_word, last_place) < (word, place)
            ]
            if options:
                following[word, place] = max(options)
        scores = following
    ends = (
        score + _SKIPPED_WORD * (skipped[-1] - skipped[word + 1])
        for (word, _), score in scores.items()
    )
    return max(ends, default=0.0)


def _places(letter: str, words: list[str]) -> Iterator[tuple[int, int]]:
    for number, word in enumerate(words):
        if letter in (_initial(word), _NUMERALS.get(word)):
            yield number, 0
        if letter in word[1:] and word not in _MINOR_WORDS:
            places = ((number, i) for i in range(1, len(word)) if word[i] == letter)
            yield from islice(places, _MOST_PLACES)


def _gain(word: int, place: int, last_word: int, last_place: int, skipped: list[int]) -> float:
    if word == last_word:
        return _NEXT_LETTER if place == last_place + 1 else _SAME_WORD
    passed = _SKIPPED_WORD * (skipped[word] - skipped[last_word + 1])
    return passed + (_INSIDE_NEW_WORD if place else _AT_START)


def _initial(word: str) -> str:
    """The first letter, in lower case; that of its name, for a Greek letter."""
    return word[0].lower() if word[0].isascii() else fold(word[0])[:1]


def _word_start(text: str, start: int, limit: int) -> int:
    locants = _LOCANTS.search(text, max(limit, start - 20), start)
    return locants.start() if locants else start


def _stripped(text: str, start: int, end: int) -> Span:
    stretch = text[start:end].rstrip(' \t\n\u00a0"”,')
    return Span(start + len(stretch) - len(stretch.lstrip(' \t\n\u00a0"“')), start + len(stretch))


def is_balanced(text: str) -> bool:
    """Whether every bracket that opens is closed, and none closes before it opens."""
    depth = 0
    for bracket in _BRACKET.findall(text):
        depth += 1 if bracket in "([" else -1
        if depth < 0:
            return False
    return depth == 0
