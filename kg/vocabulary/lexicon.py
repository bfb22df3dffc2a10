"""A compiled lexicon: a folder that holds a table of concepts and a trie of their names."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import marisa_trie
import numpy as np

from kg.records import Concept
from kg.vocabulary.names import key, uninverted
from kg.vocabulary.table import Table, in_table_order, write_table

_CONCEPTS, _NAMES, _SENSES, _WORDS = "concepts.npz", "names.marisa", "senses.npz", "words.marisa"


class Sense(NamedTuple):
    """One meaning of a name. `name` is the vocabulary's spelling of it.

    A `doubtful` name, such as the gene alias "CI", means this only if the context says so.
    """

    concept: str
    type: str
    name: str
    preferred: bool
    doubtful: bool = False


class Posting(NamedTuple):
    """A sense as it is stored: `place` is the name's position among the concept's names."""

    concept: str
    place: int
    doubtful: bool


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self.version = (folder / "VERSION").read_text("utf-8").strip()
        self._table = Table(folder / _CONCEPTS)
        self._names = marisa_trie.Trie().load(str(folder / _NAMES))
        self._words = marisa_trie.Trie().load(str(folder / _WORDS))
        with np.load(folder / _SENSES) as arrays:
            self._ends = np.cumsum(arrays["counts"], dtype=np.int32)
            self._rows, self._places = arrays["rows"], arrays["places"]
            self._doubtful = arrays["doubtful"]
        self._concept = lru_cache(maxsize=1 << 13)(self._find)
        self._senses = lru_cache(maxsize=1 << 14)(self._read_senses)

    def __iter__(self) -> Iterator[Concept]:
        return (_parse(row) for row in self._table if not _is_xref(row))

    def concept(self, curie: str) -> Concept | None:
        """The concept with this id or xref, in any letter case."""
        return self._concept(curie)

    def lookup(self, name: str) -> tuple[Sense, ...]:
        """What a name can mean, best first."""
        senses = self._senses(key(name)) or self._senses(key(uninverted(name)))
        return tuple(sorted(senses, key=partial(_misfit, name)))

    def ancestors(self, curie: str) -> set[str]:
        found: set[str] = set()
        waiting = [curie]
        while waiting:
            if concept := self.concept(waiting.pop()):
                waiting.extend(set(concept.parents) - found)
                found.update(concept.parents)
        return found

    def keys_starting(self, text: str) -> list[str]:
        """The keys of all names with which `text`, itself a key, begins."""
        keys: list[str] = self._names.prefixes(text)
        return keys

    def is_word(self, text: str) -> bool:
        """Whether the text, in lower case, is a word of everyday English."""
        return text.lower() in self._words

    def _find(self, curie: str) -> Concept | None:
        row = self._table.find(curie)
        if row is None:
            return None
        return self._find(row.split("\t")[1]) if _is_xref(row) else _parse(row)

    def _read_senses(self, name_key: str) -> tuple[Sense, ...]:
        number = self._names.get(name_key)
        if number is None:
            return ()
        senses = []
        for i in range(self._ends[number - 1] if number else 0, self._ends[number]):
            curie, type_, names, _ = self._table[int(self._rows[i])].split("\t", 3)
            place = int(self._places[i])
            name = names.split("|")[place]
            senses.append(Sense(curie, type_, name, place == 0, bool(self._doubtful[i])))
        return tuple(senses)


@cache
def default_lexicon() -> Lexicon:
    """The lexicon that ships with litbridge."""
    return Lexicon(Path(__file__).with_name("data"))


def write_lexicon(
    folder: Path,
    concepts: Iterable[Concept],
    senses: Mapping[str, Sequence[Posting]],
    words: Iterable[str],
) -> None:
    """`senses` gives, for each name's key, its meanings, best first."""
    rows = in_table_order(row for concept in concepts for row in _rows(concept))
    numbers = {row.partition("\t")[0]: number for number, row in enumerate(rows)}
    names = marisa_trie.Trie(sorted(senses), num_tries=5, cache_size=marisa_trie.TINY_CACHE)
    ordered = [senses[names.restore_key(number)] for number in range(len(names))]
    postings = [posting for meanings in ordered for posting in meanings]
    write_table(folder / _CONCEPTS, rows)
    names.save(str(folder / _NAMES))
    marisa_trie.Trie(sorted(words)).save(str(folder / _WORDS))
    np.savez_compressed(
        folder / _SENSES,
        counts=np.array([len(meanings) for meanings in ordered], np.uint16),
        rows=np.array([numbers[posting.concept] for posting in postings], np.uint32),
        places=np.array([posting.place for posting in postings], np.uint16),
        doubtful=np.array([posting.doubtful for posting in postings], bool),
    )
    content = b"".join((folder / n).read_bytes() for n in (_CONCEPTS, _NAMES, _SENSES, _WORDS))
    (folder / "VERSION").write_text(hashlib.sha256(content).hexdigest()[:12] + "\n", "utf-8")


def _misfit(name: str, sense: Sense) -> tuple[bool, bool]:
    """Letter case orders the senses of a short name, such as "CAT" and "cat"."""
    other_case = len(name) < 6 and name.isupper() != sense.name.isupper()
    return sense.doubtful, other_case and name.isalpha()


def _rows(concept: Concept) -> Iterator[str]:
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
