"""What a document's abbreviations stand for. A definition beats the dictionary and the encoder."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from extract.abbreviations import Abbreviation
from extract.entities.linking import Linker
from extract.entities.mentions import HEADED, STRONG_KINDS, Layout, Mention, occurrences
from extract.entities.wordings import stems
from kg.records import Concept, Span

_WORD = re.compile(r"\(?([^\W_]+)\)?")
_SURE = 0.8
_PREPOSITION = re.compile(" (?:of|for|in|on|to|with) ")


class Definitions:
    def __init__(self, text: str, abbreviations: Sequence[Abbreviation], linker: Linker) -> None:
        self._text, self._linker = text, linker
        # By singular and plural short form, in text order. A repeated definition is left out.
        self._defined: dict[str, list[Abbreviation]] = {}
        for abbreviation in abbreviations:
            earlier = self._defined.setdefault(self._written(abbreviation.short), [])
            if not earlier or self._stems(earlier[-1]).isdisjoint(self._stems(abbreviation)):
                earlier.append(abbreviation)
        for short, defined in list(self._defined.items()):
            self._defined.setdefault(_other_number(short), defined)
        self._places = defaultdict(list)
        for short, places in occurrences(text, self._defined).items():
            for place in places:
                self._places[self._in_force(short, place.start)].append(place)

    def __contains__(self, name: str) -> bool:
        return name in self._defined

    def spelled_out(self, span: Span) -> str:
        """The name there, with each short form in it replaced by its long form."""
        name = self._written(span)
        if name in self._defined:
            return self._written(self._in_force(name, span.start).long)
        return _WORD.sub(partial(self._spell, span.end), name) if self._defined else name

    def apply(self, layout: Layout, candidates: Sequence[Mention]) -> None:
        """Give each short form the concept of its long form, or none if that is no entity."""
        linked = {mention.span: mention for mention in reversed(candidates) if mention.concept}
        for abbreviation, places in self._places.items():
            alone = [place for place in places if _fits(layout, place)]
            tagged = [m for place in alone for m in layout.overlapping(place) if m.span == place]
            sure = [m for m in tagged if m.kind in STRONG_KINDS and m.confidence >= _SURE]
            kind = sure[0].kind if sure and 2 * len(sure) >= len(alone) else None
            meaning = self._meaning(abbreviation, layout, linked.get(abbreviation.long), kind)
            for place in alone:
                layout.clear(place)
                if meaning:
                    layout.put(meaning.at(place))

    def _meaning(
        self, abbreviation: Abbreviation, layout: Layout, linked: Mention | None, kind: str | None
    ) -> Mention | None:
        """The long form as a mention. If it is none yet, its head or its short form's kind tell."""
        long, name = abbreviation.long, self._written(abbreviation.long)
        head = layout.at(long.end - 1)
        # The PAH of "phenylalanine hydroxylase (PAH) deficiency" is not the deficiency.
        if head and head.end > abbreviation.short.end > long.end:
            if linked:
                return linked
            if head.kind == "gene" and not kind:
                kind = "gene"
            head = None
        if head and head.holds(long):
            meaning = head
        elif head and (concept := self._linker.link(name, head.kind)):
            return head.at(long).linked(concept)._replace(generic=False)
        elif kind:
            meaning = Mention(*long, kind, None, _SURE)
        elif head and head.kind in HEADED and not _PREPOSITION.search(name):
            meaning = Mention(*long, head.kind, None, head.confidence)
        else:
            return None
        if meaning.concept is None:
            kind = meaning.kind
            if concept := self._linker.link(name, kind) or self._by_short_form(abbreviation, kind):
                meaning = meaning.linked(concept)
            if _fits(layout, meaning.span) and len(layout.overlapping(meaning)) < 2:
                layout.put(meaning)
        return meaning

    def _by_short_form(self, abbreviation: Abbreviation, kind: str) -> Concept | None:
        """The gene with that official symbol, or a sense with a name much like the long form."""
        words = self._stems(abbreviation)
        short = self._written(abbreviation.short)
        for concept in self._linker.meanings(short, kind).concepts:
            if kind == "gene" and len(short) > 3 and short == concept.name:
                return concept
            for name in (concept.name, *concept.synonyms):
                if 3 * len(words & stems(name)) >= 2 * len(words):
                    return concept
        return None

    def _spell(self, offset: int, word: re.Match[str]) -> str:
        if word[1] not in self._defined:
            return word[0]
        # In "interleukin (IL)-6" the long form is there already.
        is_aside = word[0] == f"({word[1]})"
        return "" if is_aside else self._written(self._in_force(word[1], offset).long)

    def _in_force(self, short: str, offset: int) -> Abbreviation:
        """The latest definition, or the first if none has been made yet."""
        defined = self._defined[short]
        return defined[max(0, bisect_right(defined, offset, key=lambda a: a.short.start) - 1)]

    def _stems(self, abbreviation: Abbreviation) -> set[str]:
        return stems(self._written(abbreviation.long))

    def _written(self, span: Span) -> str:
        return self._text[span.start : span.end]


def _fits(layout: Layout, span: Span) -> bool:
    """Whether no mention reaches out of the span."""
    return all(span.start <= m.start and m.end <= span.end for m in layout.overlapping(span))


def _other_number(short: str) -> str:
    if len(short) < 2 or short.islower():
        return short
    return short[:-1] if short.endswith("s") else short + "s"
