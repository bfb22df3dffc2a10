"""Words, cut as the CRAFT treebank cuts them: hyphens and slashes stand alone."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter

from kg.records import Span

_WORD = re.compile(
    r"""
      (?:[A-Za-z]\.){2,4}(?!\w)                                  # e.g., i.v.
    | (?:[Ff]igs?|al|vs|cf|etc|approx|[Rr]efs?|spp?|Drs?|St)\.
    | \d{1,3}(?:,\d{3}){1,4}(?!\d) | (?<!\w)\d*\.\d+          # 10,000 and 0.05
    | [^\W_]+?(?=n['’]t\b) | n['’]t\b | ['’]s\b
    | [^\W_](?:[^\W_]|[\u0300-\u036f])*
    | \S
    """,
    re.VERBOSE,
)


def find_words(text: str) -> list[Span]:
    return [Span(*word.span()) for word in _WORD.finditer(text)]


def covering(words: Sequence[Span], start: int, end: int) -> range:
    """The indices of the words that overlap a stretch of text."""
    return range(
        bisect_right(words, start, key=itemgetter(1)), bisect_left(words, end, key=itemgetter(0))
    )
