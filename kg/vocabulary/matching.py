"""Decides which concept of the lexicon, if any, each term of an added vocabulary is.

Two concepts that the lexicon holds apart stay apart, and none changes its id.
"""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum, auto

import polars as pl

from kg.records import Concept
from kg.vocabulary.catalogue import UMLS, Vocabulary
from kg.vocabulary.lexicon import Lexicon
from kg.vocabulary.names import is_symbol, key
from kg.vocabulary.semantic_types import may_be_one
from kg.vocabulary.writing import batches

# These lists of substances share no ids with the shipped lexicon; their names are identifiers.
_NAMED_EXACTLY = ("DRUGBANK:", "HMDB:", "KEGG.COMPOUND:", "KEGG.DRUG:")
_MATCH = pl.Schema({"target": pl.String(), "evidence": pl.UInt8()})


class Evidence(IntEnum):
    """Why a term is a concept, strongest first."""

    ID = auto()
    XREF_AND_LABEL = auto()
    XREF_AND_NAME = auto()
    XREF = auto()
    SPELLING = auto()


def concepts_in(terms: pl.DataFrame) -> Iterator[Concept]:
    rows = terms.select(Concept.__slots__).iter_rows()
    return (Concept(id_, name, type_, *map(tuple, lists)) for id_, name, type_, *lists in rows)


def matched(terms: pl.DataFrame, vocabulary: Vocabulary, below: Lexicon) -> pl.DataFrame:
    """The terms, each with the id of its concept as `target`, and `evidence` if that is known."""
    terms = _typed(terms, below)
    matches = pl.DataFrame(schema=_MATCH)
    for batch in batches(concepts_in(terms)):
        found = [_match(term, vocabulary, below) or (None, None) for term in batch]
        matches.vstack(pl.DataFrame(found, _MATCH, orient="row"), in_place=True)
    # A vocabulary's own distinctions stand, so a concept goes to its one best claimant. But UMLS
    # gives a CUI to each of a heading's brands and variants, which the lexicon has as its names.
    evidence = pl.col("evidence")
    assured = Evidence.XREF_AND_NAME if vocabulary.format == UMLS else Evidence.ID
    is_best = (evidence == evidence.min().over("target")) & (
        pl.col("id").n_unique().over("target", "evidence") == 1
    )
    stands = is_best | (evidence <= (Evidence.XREF if vocabulary.is_own else assured))
    return terms.hstack(matches).with_columns(
        # Ids match in any letter case.
        target=pl.when(stands).then("target").otherwise(_first_spelling(pl.col("id"))),
        evidence=pl.when(stands).then(evidence),
    )


def _first_spelling(ids: pl.Expr) -> pl.Expr:
    return ids.first().over(ids.str.to_uppercase())


def _match(term: Concept, vocabulary: Vocabulary, below: Lexicon) -> tuple[str, int] | None:
    if known := below.concept(term.id):
        return known.id, Evidence.ID
    prefix = term.id.partition(":")[0] + ":"

    def is_free(concept: Concept) -> bool:
        is_taken = any(curie.startswith(prefix) for curie in (concept.id, *concept.xrefs))
        return vocabulary.is_own or vocabulary.format == UMLS or not is_taken

    referred = [c for c in dict.fromkeys(map(below.concept, term.xrefs)) if c and is_free(c)]
    if not vocabulary.is_own:
        referred = [c for c in referred if not term.type or may_be_one(term.type, c.type)]
    for concept in referred:
        if key(term.name) == key(concept.name):
            return concept.id, Evidence.XREF_AND_LABEL
    for concept in referred:
        if not _keys(term).isdisjoint(_keys(concept)):
            return concept.id, Evidence.XREF_AND_NAME
    if len(referred) == 1 and (term.type or vocabulary.is_own):
        return referred[0].id, Evidence.XREF
    if not referred and not vocabulary.is_own and prefix in _NAMED_EXACTLY:
        namesakes = _namesakes(term, below)
        if len(namesakes) == 1 and is_free(namesakes[0]):
            return namesakes[0].id, Evidence.SPELLING
    return None


def _keys(concept: Concept) -> set[str]:
    return set(map(key, (concept.name, *concept.synonyms)))


def _namesakes(term: Concept, below: Lexicon) -> list[Concept]:
    """The substances that have the term's label, letter for letter: folding would join isomers."""
    ids = (
        sense.concept
        for sense in (() if is_symbol(term.name) else below.lookup(term.name))
        if sense.name.lower() == term.name.lower() and not sense.doubtful
        # A medicine may be a protein, but it is not that protein's gene.
        if may_be_one(term.type, sense.type) and not sense.concept.startswith("NCBIGene:")
    )
    return list(filter(None, map(below.concept, ids)))


def _typed(terms: pl.DataFrame, below: Lexicon) -> pl.DataFrame:
    """A term with no type takes that of its nearest ancestor that has one."""
    is_untyped = pl.col("type") == ""
    children = defaultdict(list)
    for curie, parents in terms.filter(is_untyped).select("id", "parents").iter_rows():
        for parent in parents:
            children[parent].append(curie)
    stated = terms.filter(~is_untyped, pl.col("id").is_in(list(children)))
    types = {curie: known.type for curie in children if (known := below.concept(curie))}
    types = dict(stated.select("id", "type").iter_rows()) | types
    waiting = sorted(types)
    for parent in waiting:
        for child in children[parent]:
            if child not in types:
                types[child] = types[parent]
                waiting.append(child)
    inherited = pl.col("id").replace_strict(types, default="", return_dtype=pl.String)
    return terms.with_columns(type=pl.when(is_untyped).then(inherited).otherwise("type"))
