"""The vocabularies that are stored with a graph.

`vocabularies/` holds each one's terms as they were read, and an index whose replacement is the only
commit. The layers under `derived/` are compiled from these, and again after an upgrade.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from kg.errors import LitbridgeError
from kg.versioned import read_versioned
from kg.vocabulary.layer import Layer
from kg.vocabulary.lexicon import Lexicon, default_lexicon

FORMAT = 1
# Raise this when the same terms would compile to another layer.
_COMPILER = 1
# The formats that are merged by rules of their own.
TABLE, UMLS = "table", "UMLS"


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """`origin` is a digest of its file's path, and `digest` one of its terms."""

    name: str
    format: str
    terms: int
    origin: str
    digest: str

    @property
    def is_own(self) -> bool:
        """Whether it is the user's own table, whose word is final."""
        return self.format == TABLE


def lexicon_of(graph: Path | None) -> Lexicon:
    """The shipped lexicon, with the vocabularies that are stored with this graph."""
    if graph is None or not (vocabularies := stored(graph)):
        return default_lexicon()
    return lexicon_with(graph.absolute(), vocabularies)


def stored(graph: Path) -> tuple[Vocabulary, ...]:
    remedy = "Restore it, or delete it and add the vocabularies again."
    return read_versioned(index_file(graph), FORMAT, _listed, remedy) or ()


def _listed(index: Any) -> tuple[Vocabulary, ...]:
    vocabularies = tuple(Vocabulary(**entry) for entry in index["vocabularies"])
    for vocabulary in vocabularies:
        bytes.fromhex(vocabulary.digest)  # It names a file.
    return vocabularies


def index_of(vocabularies: Sequence[Vocabulary]) -> bytes:
    index = {"format": FORMAT, "vocabularies": [asdict(entry) for entry in vocabularies]}
    return f"{json.dumps(index, indent=1)}\n".encode()


def index_file(graph: Path) -> Path:
    return graph / "vocabularies" / "index.json"


def terms_file(graph: Path, digest: str) -> Path:
    return index_file(graph).with_name(f"{digest}.parquet")


def layers_folder(graph: Path) -> Path:
    return graph / "derived" / "vocabularies"


def digest_of(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=8).hexdigest()


def lexicon_with(graph: Path, vocabularies: tuple[Vocabulary, ...]) -> Lexicon:
    """Compiles whichever layers are missing."""
    lexicon = _opened(graph, vocabularies)
    if not all(layer.folder.exists() for layer in lexicon.added):
        _opened.cache_clear()
        return _opened(graph, vocabularies)
    return lexicon


@lru_cache(maxsize=8)
def _opened(graph: Path, vocabularies: tuple[Vocabulary, ...]) -> Lexicon:
    if not vocabularies:
        return default_lexicon()
    below, last = _opened(graph, vocabularies[:-1]), vocabularies[-1]
    recipe = (_COMPILER, below.version, last.format, last.digest)
    folder = layers_folder(graph) / digest_of(repr(recipe).encode())
    if not folder.exists():
        from kg.vocabulary.compiling import compile_layer  # Slow to import, and seldom needed.

        compile_layer(terms_file(graph, last.digest), last, below, folder)
    try:
        layer = Layer(folder, last.name, leads=last.is_own)
    except (OSError, EOFError, RuntimeError, ValueError, BadZipFile) as error:
        raise LitbridgeError(f"{folder} is damaged. Delete it, and it is made again.") from error
    return Lexicon(below.base, (*below.added, layer))
