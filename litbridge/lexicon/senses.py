"""Chooses the names that a concept keeps, and ranks the concepts that share a name."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from kg.vocabulary.names import is_symbol, key
from kg.vocabulary.writing import Posting
from litbridge.lexicon.doubts import stems
from litbridge.lexicon.mesh import SALT
from litbridge.lexicon.terms import SOURCES, Term

# Longer synonyms are systematic names and phrases that papers do not use.
_LONGEST_SYNONYM = 60
_NOT_A_NAME = re.compile(r"\||\[ambiguous]|\((disorder|disease|finding|morphologic abnormality)\)")
_ONTOLOGIES = ("MONDO", "DOID", "HP", "GO", "CL", "UBERON")
_TRIVIAL = re.compile(r"[a-z]{4,}( [A-Za-z-]+)?")
_CODE = re.compile(r"[a-z]{1,2}\d{1,2}")


class Tier(IntEnum):
    CLAIMED = auto()
    OFFICIAL = auto()
    SYNONYM = auto()
    # Genes' aliases come after diseases' synonyms, since many are both: ALS, SCA1.
    CURATED_ALIAS = auto()
    ALIAS = auto()
    RARE = auto()


class Name(NamedTuple):
    text: str
    key: str
    doubtful: bool
    rank: int


def headings_names(groups: Iterable[Sequence[Term]]) -> set[tuple[str, str]]:
    """The key and kind of each name in full words that MeSH gives to a heading."""
    return {
        (key(text), term.kind)
        for group in groups
        for term in group
        if term.source == "MESH"
        for text in (*term.names, *term.claimed)
        if not is_symbol(text)
    }


def names_of(
    group: Sequence[Term], words: Container[str], taken: Container[tuple[str, str]]
) -> list[Name]:
    """One name for each key, the one to show first.

    `words` are those of everyday English. No ontology lends a concept a name that is `taken`.
    """
    given = [
        (term, text, name)
        for term in group
        for text, name in zip(
            (*term.names, *term.claimed), (*term.keys, *map(key, term.claimed)), strict=True
        )
        if text is group[0].label
        or (len(text) <= _LONGEST_SYNONYM and not _NOT_A_NAME.search(text))
    ]
    # MeSH's protein records copy the gene's aliases, so they are no second witness.
    witnesses = Counter(name for t, name in {(t, name) for t, _, name in given} if not t.organism)
    names: dict[str, Name] = {}
    for term, text, name in given:
        is_lent = term.source in _ONTOLOGIES and text != term.label
        if is_lent and name not in names and (name, term.kind) in taken:
            continue
        doubtful = _is_doubtful(term, text, name, words, corroborated=witnesses[name] > 1)
        # The digests do not say which synonyms are merely related, as "inactivity" to lethargy.
        if is_lent and witnesses[name] == 1 and group[0].source == "MESH" and not is_symbol(text):
            doubtful |= not any(stems(text) & stems(n) for t in group for n in _own_names(t))
        # A concept with more names is the more written about.
        rank = (_tier(term, text, group[0]) << 24) + (SOURCES.index(term.source) << 16) - len(given)
        first = names.setdefault(name, Name(text.replace("|", "/"), name, doubtful, rank))
        names[name] = Name(first.text, name, first.doubtful and doubtful, min(first.rank, rank))
    shown = _shown(group)
    if shown is not group[0] and shown.keys[0] in names:
        first = names.pop(shown.keys[0])._replace(text=shown.label)
        return [first, *names.values()]
    return list(names.values())


def _own_names(term: Term) -> Sequence[str]:
    return (*term.names, *term.claimed) if term.source == "MESH" else term.names[:1]


def _shown(group: Sequence[Term]) -> Term:
    """The term whose label is shown. MeSH seldom renames a supplementary record; ontologies do."""
    head, *others = group
    if head.source != "SCR":
        return head
    if head.kind == "chemical" and len(others) == 1 and not SALT.fullmatch(others[0].label):
        is_trivial = others[0].source == "CHEBI" and _TRIVIAL.fullmatch(others[0].label)
        return others[0] if is_trivial and others[0].keys[0] in head.keys[1:] else head
    return next((term for term in others if term.source in ("MONDO", "DOID")), head)


def postings_of(names: Sequence[Name]) -> list[Posting]:
    return [Posting(n.key, place, n.doubtful, n.rank) for place, n in enumerate(names)]


def _is_doubtful(
    term: Term, text: str, name: str, words: Container[str], *, corroborated: bool
) -> bool:
    """Whether the name is likely to mean something else: an everyday word, or a short acronym."""
    if term.source == "MESH" or (term.source == "NCBIGene" and text in term.names[:2]):
        return len(name) < 3 and text != term.label and text not in term.claimed
    if len(name) < 3 or (term.source not in ("NCBIGene", "FPLX") and _CODE.fullmatch(name)):
        return True
    if text in term.claimed:
        return False
    if text.lower() in words or (len(name) < 6 and is_symbol(text) and name in words):
        # The labels of ontologies are plain words by design, as are HPO's lay terms.
        plain = text == term.label and term.kind not in ("gene", "chemical", "species")
        return is_symbol(text) or not (plain or term.source == "HP")
    return len(name) == 3 and name.isalpha() and len(text) < 5 and not corroborated


def _tier(term: Term, text: str, head: Term) -> Tier:
    if term.source == "NCBIGene" and text in term.names[:2]:
        return Tier.OFFICIAL
    if text in term.claimed:
        return Tier.CLAIMED if term.source == "MESH" else Tier.CURATED_ALIAS
    if term.source == "Cellosaurus" or head.organism:
        return Tier.RARE
    if term.source == "NCBIGene" or term.organism:
        return Tier.ALIAS
    return Tier.OFFICIAL if term.source == "MESH" or text == term.label else Tier.SYNONYM
