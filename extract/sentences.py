"""Sentence boundaries, found by rule because the encoder reads a sentence at a time."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from kg.records import Span

# Attention and pair scoring grow with the square of a sentence's length.
MOST_WORDS = 160

# A stop, then any closing brackets, quotes and citation numbers, then white space.
_STOP = re.compile(r"""[.?!]["'”’)\]]{0,3}(?:(?<=[a-z)]\.)\d[\d,–-]{0,12})?\s+""")
# A blank line, a list's item, or a line too long to be wrapped text, as after a heading.
_PARAGRAPH = re.compile(r"\n[^\S\n]*\n|\n(?=[^\S\n]{0,12}[-*•] |[A-Z(][^\n]{130})")
_ABBREVIATION = re.compile(
    r"(?<![\w-])(?:e\.g|i\.e|vs|cf|viz|approx|[Ff]igs?|[Rr]efs?|Eqs?|Drs?|Prof|Mrs?|St|subsp|var)$"
)
# These may end a sentence, so only an ordinary capitalised word after them starts another.
_DOUBTFUL = re.compile(
    r"(?<![\w-])(?:al|etc|ca|[Nn]os?|spp?|Inc|Ltd|Co|Corp|[Vv]ol|resp|wt|(?:[A-Za-z]\.)+[A-Za-z])$"
)
_CAPITALISED = re.compile(r"[A-Z][a-z]*\b(?![-\d])")
# "p53", "mTOR" and "β-catenin" start sentences; "coli" does not.
_OPENER = re.compile(r"""["'“‘(\[]?(?:[^\Wa-z]|[a-z]{1,8}-?[A-Z\d]|(?:alpha|beta|gamma)-)""")
_LOWER_WORD = re.compile(r"[a-z]{4}$")


def find_sentences(text: str, words: Sequence[Span], breaks: Iterable[int] = ()) -> list[range]:
    """Each sentence as a range of `words`. One also starts at each offset in `breaks`."""
    offsets = [
        *breaks,
        *(gap.end() for gap in _PARAGRAPH.finditer(text)),
        *(stop.end() for stop in _STOP.finditer(text) if _ends_sentence(text, stop)),
    ]
    starts = [word.start for word in words]
    cuts = sorted({0, len(words), *(bisect_left(starts, offset) for offset in offsets)})
    return [part for cut in pairwise(cuts) for part in _shorten(text, words, *cut)]


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    before = text[max(0, stop.start() - 12) : stop.start()]
    after = text[stop.end() : stop.end() + 30]
    if _ABBREVIATION.search(before):
        return False
    if _DOUBTFUL.search(before):
        return bool(_CAPITALISED.match(after))
    if _OPENER.match(after):
        return True
    # Posts often start sentences in lower case; "E. coli" and "(...?) and" must stay whole.
    return bool(_LOWER_WORD.search(before)) and stop.group()[1].isspace()


def _shorten(text: str, words: Sequence[Span], start: int, end: int) -> Iterator[range]:
    """Cut an overlong sentence, after a semicolon or comma if it has one."""
    while end - start > MOST_WORDS:
        places = range(start + MOST_WORDS // 2, start + MOST_WORDS + 1)
        cut = max(places, key=lambda i: (",;".find(text[words[i - 1].start]), i))
        yield range(start, cut)
        start = cut
    yield range(start, end)
