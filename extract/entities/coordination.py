"""Names that share a part: "IL-2 and -4", "MEK1/2", "lung and colon tumours"."""

import re
from collections.abc import Iterator
from itertools import chain

from extract.entities.linking import Linker
from extract.entities.mentions import Layout, Mention
from kg.records import Concept

_AND = r"(?:,? (?:and/or|and|or) |, ?|/)"
_SEPARATOR = re.compile(_AND)
_INDEX = r"(?:\d{1,2}[A-Za-z]?|[A-Zα-ω]|I{2,3}|IV|alpha|beta|gamma|delta)"
_INDEXED = re.compile(rf"(.*?[^\W\d][ -]?)({_INDEX})((?:{_AND}-?{_INDEX})+)((?: [a-z]+)?)")
# Past the end of a name, a bare number after a space is more often a dose or a time.
_MORE_INDICES = re.compile(rf"(?:(?:{_AND}-|/){_INDEX}(?![\w-]|\.\d))+")
_MORE_LETTERS = re.compile(rf"(?<= [A-Z])(?:{_AND}[A-Z](?![\w-]))+")
_MODIFIER = r"(?:[Tt]ype \w+|[a-zA-Z][\w+-]*)"
_MODIFIERS = re.compile(rf"(?<![\w-])(?:{_MODIFIER}, ){{0,4}}{_MODIFIER},? (?:and/or|and|or) $")
_SHARE_A_HEAD = frozenset({"disease", "cell", "body_part", "tissue"})


def conjuncts(name: str, kind: str, linker: Linker) -> list[Concept]:
    """The concepts that a coordinated name stands for; none unless each conjunct links."""
    if not _SEPARATOR.search(name):
        return []
    # "Head and neck cancer" is one thing, but a listed "MEK1/2" is still two.
    readings = chain(
        _indexed(name), () if _is_one(name, linker.link(name, kind)) else _worded(name)
    )
    for names in readings:
        concepts = dict.fromkeys(linker.link(name, kind) for name in names)
        if all(concepts) and len(concepts) > 1:
            return list(filter(None, concepts))
    return []


def widen(text: str, layout: Layout, linker: Linker) -> None:
    """Stretch each mention of one conjunct over the others, which are no names on their own."""
    for mention in list(layout):
        for wider in _wider(text, mention):
            others = [other for other in layout.overlapping(wider) if other != mention]
            if all(wider.holds(m) and m.kind != mention.kind for m in others) and conjuncts(
                wider.written(text), mention.kind, linker
            ):
                layout.put(wider)
                break


def _is_one(name: str, listed: Concept | None) -> bool:
    """Plain "breast and ovarian cancer" is not Hereditary Breast and Ovarian Cancer Syndrome."""
    return listed is not None and listed.name.lower().split()[1:3] != name.lower().split()[:2]


def _wider(text: str, mention: Mention) -> Iterator[Mention]:
    pattern = _MORE_INDICES if mention.kind == "gene" else _MORE_LETTERS
    if more := pattern.match(text, mention.end):
        yield mention._replace(end=more.end(), concept=None)
    if mention.kind in _SHARE_A_HEAD and " " in mention.written(text):
        start = max(0, mention.start - 80)
        while modifiers := _MODIFIERS.search(text, start, mention.start):
            yield mention._replace(start=modifiers.start(), concept=None)
            start = text.index(" ", modifiers.start()) + 1


def _indexed(name: str) -> Iterator[list[str]]:
    if indexed := _INDEXED.fullmatch(name):
        stem, first, others, head = indexed.groups()
        indices = [first, *(index.lstrip("-") for index in _SEPARATOR.split(others)[1:])]
        for stem_ in (stem, stem.replace("s ", " ")):
            yield [stem_ + index + head for index in indices]


def _worded(name: str) -> Iterator[list[str]]:
    parts = _SEPARATOR.split(name)
    if not 1 < len(parts) < 8 or not all(parts):
        return
    first, last = parts[0].split(" "), parts[-1].split(" ")
    for cut in range(1, len(last)):
        yield [" ".join([part, *last[cut:]]) for part in parts[:-1]] + parts[-1:]
    for cut in range(len(first) - 1, 0, -1):
        yield parts[:1] + [" ".join([*first[:cut], part]) for part in parts[1:]]
    yield parts
