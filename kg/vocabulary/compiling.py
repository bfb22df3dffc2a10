"""Compiles an added vocabulary's terms into a layer over the lexicon."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import polars as pl
from filelock import FileLock

from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary.catalogue import UMLS, Vocabulary
from kg.vocabulary.lexicon import Lexicon
from kg.vocabulary.matching import Evidence, concepts_in, matched
from kg.vocabulary.names import is_symbol, key
from kg.vocabulary.semantic_types import may_be_one
from kg.vocabulary.writing import Entry, Posting, batches, write_layer

# Beside the layer: the concepts of lower layers as it revises them, and what became of its terms.
REVISED, COUNTS = "revised.parquet", "counts.json"

_STRINGS = pl.List(pl.String)
TERMS = pl.Schema(
    {
        **dict.fromkeys(("id", "name", "type"), pl.String()),
        **dict.fromkeys(("synonyms", "semantic_types", "xrefs", "parents"), _STRINGS),
    }
)
# UMLS files everyday phrases under these semantic types: "no change", "follow-up".
_LOOSE = {"fndg", "hlca", "sbst", "popg", "grup", "menp", "orgf", "blor", "chvf"}


def tabulated(concepts: Iterable[Concept]) -> Iterator[pl.DataFrame]:
    lists = [name for name in TERMS if TERMS[name] == _STRINGS]
    for batch in batches(concepts):
        columns = {name: [getattr(concept, name) for concept in batch] for name in TERMS}
        # polars splits strings many times faster than it takes in lists.
        columns |= {name: list(map("|".join, columns[name])) for name in lists}
        yield pl.DataFrame(columns).with_columns(pl.col(lists).str.extract_all("[^|]+"))


def compile_layer(terms: Path, vocabulary: Vocabulary, below: Lexicon, folder: Path) -> None:
    # The workspace imports this package.
    from kg.workspace.disk import flush_folder, writing_to

    draft = folder.with_name("draft")
    with writing_to(folder.parent):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name("lock")):
            if folder.exists():
                return
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            _compile(matched(_read(terms, vocabulary), vocabulary, below), vocabulary, below, draft)
            for path in draft.iterdir():
                with path.open("r+b") as file:
                    os.fsync(file.fileno())
            draft.rename(folder)
            flush_folder(folder.parent)


def _read(terms: Path, vocabulary: Vocabulary) -> pl.DataFrame:
    try:
        return pl.read_parquet(terms, columns=TERMS.names(), glob=False)
    except (OSError, pl.exceptions.PolarsError) as error:
        raise LitbridgeError(
            f"{terms} is missing or damaged. Restore it, or add {vocabulary.name} again."
        ) from error


def _compile(terms: pl.DataFrame, vocabulary: Vocabulary, below: Lexicon, folder: Path) -> None:
    is_known = pl.col("evidence").is_not_null()
    is_kept = is_known | (pl.col("type") != "").any().over("target")
    counts = terms.select(
        new=(is_kept & ~is_known).sum(),
        merged=is_known.sum(),
        merged_by_name=(pl.col("evidence") == Evidence.SPELLING).sum(),
        untyped=(~is_kept).sum(),
    )
    (folder / COUNTS).write_text(json.dumps(counts.row(0, named=True)), "utf-8")
    terms = terms.filter(is_kept).sort("target", "evidence", maintain_order=True)
    merger = _Merger(terms, vocabulary, below)
    revised: list[Concept] = []

    def entries() -> Iterator[Entry]:
        rows = zip(terms["target"], terms["evidence"], concepts_in(terms), strict=True)
        for target, same in groupby(rows, itemgetter(0)):
            _, evidence, group = zip(*same, strict=True)
            known = below.concept(target) if any(evidence) else None
            concept, postings = merger.entry(known, target, group)
            if known and concept != known:
                revised.append(concept)
            if postings or concept != known:
                yield concept, postings

    write_layer(folder, entries(), compression=3)
    pl.concat([pl.DataFrame(schema=TERMS), *tabulated(revised)]).write_parquet(folder / REVISED)


class _Merger:
    """Makes one concept of the terms that are the same, and of what the lexicon has of it."""

    def __init__(self, terms: pl.DataFrame, vocabulary: Vocabulary, below: Lexicon) -> None:
        self._vocabulary, self._below = vocabulary, below
        curie = pl.concat_list("id", "xrefs").alias("curie")
        ids = terms.lazy().select("target", curie).explode("curie")
        ids = ids.with_columns(pl.col("curie").str.to_uppercase()).unique()
        # An xref that several concepts give identifies none of them.
        self._shared = set(ids.filter(pl.col("curie").is_duplicated()).collect()["curie"])
        moved = terms.filter(pl.col("id") != pl.col("target")).select("id", "target")
        self._moved = dict(moved.iter_rows())

    def entry(self, known: Concept | None, target: str, terms: Sequence[Concept]) -> Entry:
        is_own = self._vocabulary.is_own
        type_ = next((term.type for term in terms if term.type), "")
        concept = known or Concept(target, terms[0].name, type_)
        names = [concept.name, *concept.synonyms]
        places = {key(name): place for place, name in reversed(list(enumerate(names)))}
        had = set(places) if known and not is_own else set()
        semantic_types = _distinct(t for term in terms for t in term.semantic_types)
        postings: dict[str, Posting] = {}
        for term in terms:
            for name in filter(None, (term.name, *term.synonyms)):
                name_key = key(name)
                if name_key in had or name_key in postings:
                    continue
                place = places.setdefault(name_key, len(names))
                if place == len(names):
                    names.append(name)
                doubtful = not is_own and self._is_doubtful(name, name_key, term)
                postings[name_key] = Posting(name_key, place, doubtful, name != term.name)
        # Other vocabularies' semantic types are inferred, as the shipped ones are.
        are_stated = is_own or self._vocabulary.format == UMLS or not known
        concept = replace(
            concept,
            type=(is_own and type_) or concept.type,
            synonyms=tuple(names[1:]),
            semantic_types=(are_stated and semantic_types) or concept.semantic_types,
            xrefs=self._xrefs(concept, terms),
            parents=self._parents(concept, terms),
        )
        return concept, list(postings.values())

    def _is_doubtful(self, name: str, name_key: str, term: Concept) -> bool:
        """Whether the name is likely to mean something else: plain words, or a short acronym."""
        if len(name_key) < (3 if name == term.name else 4) or name_key.replace(" ", "").isdigit():
            return True
        if term.semantic_types and _LOOSE.issuperset(term.semantic_types):
            return True
        is_official = name == term.name and term.type == "gene" and is_symbol(name)
        return self._below.is_word(name) and not is_official

    def _xrefs(self, concept: Concept, terms: Sequence[Concept]) -> tuple[str, ...]:
        stated = (x for term in terms for x in term.xrefs if x.upper() not in self._shared)
        free = (x for x in (*(t.id for t in terms), *stated) if not self._is_known(x, concept))
        spellings = {xref.upper(): xref for xref in (*free, *concept.xrefs)}
        return _distinct((*concept.xrefs, *spellings.values()))

    def _is_known(self, curie: str, concept: Concept) -> bool:
        return curie.upper() == concept.id.upper() or self._below.concept(curie) is not None

    def _parents(self, concept: Concept, terms: Sequence[Concept]) -> tuple[str, ...]:
        """One vocabulary's hierarchy for a concept, since they disagree; a user may add to it."""
        if concept.parents and not self._vocabulary.is_own:
            return concept.parents
        stated = [self._current(parent) for term in terms for parent in term.parents]
        # A subtype that points to a MeSH heading, but is not the same concept, lies below it.
        headings = (x for term in terms for x in term.xrefs if x.startswith("MESH:D"))
        known = filter(None, map(self._below.concept, headings))
        stated += [heading.id for heading in known if may_be_one(concept.type, heading.type)]
        parents = (*concept.parents, *sorted(stated))
        return _distinct(
            p for p in parents if p != concept.id and concept.id not in self._below.ancestors(p)
        )

    def _current(self, curie: str) -> str:
        known = self._below.concept(curie)
        return known.id if known else self._moved.get(curie, curie)


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))
