"""Candidate mentions, and the choice among those that overlap."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from kg.records import Concept, Span

# The kinds that the encoder tags well. For the others, the dictionary leads.
STRONG_KINDS = frozenset({"gene", "disease", "chemical", "species", "variant"})
ANATOMY = frozenset({"cell", "cellular_component", "tissue", "body_part"})
# The kinds whose names are phrases with a head: an unlisted "caudate haemorrhage" is a haemorrhage.
HEADED = frozenset({"disease", "procedure", "biological_process", *ANATOMY})
_WORD_START = re.compile(r"(?<![^\W_])[^\W_]+")
_START, _END = attrgetter("start"), attrgetter("end")


class Mention(NamedTuple):
    start: int
    end: int
    kind: str
    # None while it links to nothing.
    concept: Concept | None
    # The encoder's confidence; 0 for what the dictionary alone found.
    confidence: float = 0.0
    nested: bool = False
    # Too vague to be a node.
    generic: bool = False
    # A tumour or a lesion that the encoder tagged as tissue alone.
    is_tissue: bool = False
    # A match of a user's vocabulary.
    is_added: bool = False

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    def written(self, text: str) -> str:
        return text[self.start : self.end]

    def at(self, span: Span) -> "Mention":
        return self._replace(start=span.start, end=span.end)

    def linked(self, concept: Concept) -> "Mention":
        return self._replace(kind=kind_of(concept.type), concept=concept)

    def holds(self, other: "Mention | Span") -> bool:
        return self.start <= other.start and other.end <= self.end


def kind_of(entity_type: str) -> str:
    """The encoder does not tell drugs and metabolites from other chemicals."""
    return "chemical" if entity_type in ("drug", "metabolite") else entity_type


def is_adjective(name: str) -> bool:
    """Whether a name ends as one does: "endoscopic", "death-inducing"."""
    return name.endswith(("ic", "al", "ar", "ive", "ous", "ed", "ing"))


def best_first(mentions: Iterable[Mention]) -> list[Mention]:
    return sorted(mentions, key=lambda m: (m.start - m.end, -m.confidence, m.start))


class Layout:
    """Mentions that do not overlap, found by offset."""

    def __init__(self, best_first: Iterable[Mention] = ()) -> None:
        self._mentions: list[Mention] = []
        for mention in best_first:
            if not self.overlapping(mention):
                self.put(mention)

    def __iter__(self) -> Iterator[Mention]:
        return iter(self._mentions.copy())

    def at(self, offset: int) -> Mention | None:
        return next(iter(self._mentions[self._among(offset, offset + 1)]), None)

    def overlapping(self, span: Mention | Span) -> list[Mention]:
        return self._mentions[self._among(span.start, span.end)]

    def put(self, mention: Mention) -> None:
        """Add a mention in place of those that it overlaps."""
        self._mentions[self._among(mention.start, mention.end)] = [mention]

    def clear(self, span: Mention | Span) -> None:
        del self._mentions[self._among(span.start, span.end)]

    def _among(self, start: int, end: int) -> slice:
        first = bisect_right(self._mentions, start, key=_END)
        return slice(first, bisect_left(self._mentions, end, first, key=_START))


def occurrences(text: str, names: Collection[str]) -> dict[str, list[Span]]:
    """Where each name stands as whole words, in one pass over the text however many there are."""
    lengths = defaultdict(set)
    for name in names:
        if first := _WORD_START.match(name):
            lengths[first[0]].add(len(name))
    found = defaultdict(list)
    for word in _WORD_START.finditer(text) if lengths else ():
        for length in lengths.get(word[0], ()):
            start, end = word.start(), word.start() + length
            if end <= len(text) and text[start:end] in names and not text[end : end + 1].isalnum():
                found[text[start:end]].append(Span(start, end))
    return found
