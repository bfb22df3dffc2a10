"""One compiled vocabulary: a folder that holds a table of concepts and a trie of their names."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import marisa_trie
import numpy as np

from kg.records import Concept
from kg.vocabulary.table import Table

CONCEPTS, NAMES, SENSES = "concepts.npz", "names.marisa", "senses.npz"


class Sense(NamedTuple):
    """One meaning of a name. `name` is the vocabulary's spelling of it.

    A `doubtful` name, such as the gene alias "CI", means this only if the context says so.
    `vocabulary` names the added vocabulary that gave the name, and is empty for a shipped name.
    """

    concept: str
    type: str
    name: str
    preferred: bool
    doubtful: bool = False
    vocabulary: str = ""


class Layer:
    """The senses of a layer that `leads` come before those of the layers below it."""

    def __init__(self, folder: Path, vocabulary: str = "", *, leads: bool = False) -> None:
        self.folder, self.vocabulary, self.leads = folder, vocabulary, leads
        self.names = marisa_trie.Trie().load(str(folder / NAMES))
        self._table = Table(folder / CONCEPTS)
        with np.load(folder / SENSES) as arrays:
            self._ends = np.cumsum(arrays["counts"], dtype=np.int32)
            self._rows, self._places = arrays["rows"], arrays["places"]
            self._doubtful = arrays["doubtful"]

    def __iter__(self) -> Iterator[Concept]:
        return (_parse(row) for row in self._table if not _is_xref(row))

    def concept(self, curie: str) -> Concept | None:
        row = self._table.find(curie)
        if row is None:
            return None
        return self.concept(row.split("\t")[1]) if _is_xref(row) else _parse(row)

    def senses(self, name_key: str) -> Iterator[Sense]:
        number = self.names.get(name_key)
        if number is None:
            return
        for i in range(self._ends[number - 1] if number else 0, self._ends[number]):
            curie, type_, names, _ = self._table[int(self._rows[i])].split("\t", 3)
            place = int(self._places[i])
            name = names.split("|")[place]
            yield Sense(curie, type_, name, place == 0, bool(self._doubtful[i]), self.vocabulary)


def rows_of(concept: Concept) -> Iterator[str]:
    """A concept's row, and for each xref a short row that points to it."""
    names = (concept.name, *concept.synonyms)
    lists = (names, concept.semantic_types, concept.xrefs, concept.parents)
    yield "\t".join((concept.id, concept.type, *map("|".join, lists)))
    yield from (f"{xref}\t{concept.id}" for xref in concept.xrefs)


def _is_xref(row: str) -> bool:
    return row.count("\t") == 1


def _parse(row: str) -> Concept:
    curie, type_, *fields = row.split("\t")
    names, semantic_types, xrefs, parents = (tuple(f.split("|")) if f else () for f in fields)
    return Concept(curie, names[0], type_, names[1:], semantic_types, xrefs, parents)
