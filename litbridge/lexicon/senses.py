"""Chooses the names that a concept keeps, and ranks the concepts that share a name."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from kg.vocabulary.names import is_symbol, key
from kg.vocabulary.writing import Posting
from litbridge.lexicon.terms import SOURCES, Term

# Longer synonyms are systematic names and phrases that papers do not use.
_LONGEST_SYNONYM = 60
_NOT_A_NAME = re.compile(r"\||\[ambiguous]|\((disorder|disease|finding|morphologic abnormality)\)")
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


def names_of(group: Sequence[Term], words: Container[str]) -> list[Name]:
    """One name for each key, the label first. `words` are those of everyday English."""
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
        doubtful = _is_doubtful(term, text, name, words, corroborated=witnesses[name] > 1)
        # A concept with more names is the more written about.
        rank = (_tier(term, text, group[0]) << 24) + (SOURCES.index(term.source) << 16) - len(given)
        first = names.setdefault(name, Name(text.replace("|", "/"), name, doubtful, rank))
        names[name] = Name(first.text, name, first.doubtful and doubtful, min(first.rank, rank))
    return list(names.values())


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
