"""Readers of annotated corpora, for training and evaluation. Labels stay each corpus's own."""

from collections.abc import Callable, Iterator
from pathlib import Path

from loaders.corpora.conllu import read_conllu
from loaders.corpora.labelled import Frame, Labelled, Link, Mark, Word
from loaders.corpora.pairs import read_pairs, read_rows
from loaders.corpora.pubtator import read_pubtator
from loaders.corpora.standoff import read_standoff

__all__ = [
    "Frame",
    "Labelled",
    "Link",
    "Mark",
    "Word",
    "read_corpus",
    "read_pubtator",
    "read_rows",
]

_READERS: dict[str, Callable[[Path], Iterator[Labelled]]] = {
    ".conllu": read_conllu,
    ".pubtator": read_pubtator,
    ".tsv": read_pairs,
}


def read_corpus(path: Path) -> Iterator[Labelled]:
    """Read by suffix; anything else is a folder or archive of standoff files."""
    suffix = next((suffix for suffix in path.suffixes if suffix in _READERS), "")
    return _READERS.get(suffix, read_standoff)(path)
