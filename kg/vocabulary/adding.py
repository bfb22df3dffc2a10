"""Adds vocabularies to a graph, and takes them out. The caller is the graph's one writer."""

import hashlib
import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import NamedTuple

import polars as pl

from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary import catalogue
from kg.vocabulary.catalogue import Vocabulary
from kg.vocabulary.compiling import COUNTS, TERMS, tabulated
from kg.workspace import Workspace
from kg.workspace.disk import replace_durably, writing_to

MOST_TERMS = 5_000_000


class Source(NamedTuple):
    """A vocabulary as it is being read. A term's type is empty if the file does not tell."""

    path: Path
    format: str
    terms: Iterable[Concept]


class Staged(NamedTuple):
    """A vocabulary that was read to its end, and its terms as Parquet."""

    vocabulary: Vocabulary
    content: bytes


def staged(source: Source) -> Staged:
    terms, digest = pl.DataFrame(schema=TERMS), hashlib.blake2b(digest_size=8)
    for batch in tabulated(source.terms):
        digest.update(batch.write_json().encode())
        terms.vstack(batch, in_place=True)
        if terms.height > MOST_TERMS:
            raise LitbridgeError(f"{source.path} has more than {MOST_TERMS:,} terms; add a part.")
    if terms.is_empty():
        raise LitbridgeError(f"{source.path} has no terms.")
    terms.write_parquet(content := BytesIO())
    origin = catalogue.digest_of(bytes(source.path.resolve()))
    name = source.path.name.encode(errors="replace").decode()
    vocabulary = Vocabulary(name, source.format, terms.height, origin, digest.hexdigest())
    return Staged(vocabulary, content.getvalue())


def add(graph: Path, additions: Sequence[Staged]) -> list[Vocabulary]:
    """Store all, or none. One from the same file, or with the same terms, is replaced."""
    vocabularies, added = list(catalogue.stored(graph)), []
    with writing_to(graph):
        catalogue.index_file(graph).parent.mkdir(exist_ok=True)
        for new, content in additions:
            replace_durably(catalogue.terms_file(graph, new.digest), content)
            same = [v for v in vocabularies if v.origin == new.origin or v.digest == new.digest]
            place = vocabularies.index(same[0]) if same else len(vocabularies)
            vocabularies = [v for v in vocabularies if v not in same]
            names = (f"{new.name} ({n})" if n > 1 else new.name for n in count(1))
            name = next(name for name in names if all(v.name != name for v in vocabularies))
            added.append(replace(new, name=name))
            vocabularies.insert(place, added[-1])
        # The user's tables go on top, so that editing one recompiles no large vocabulary.
        ordered = tuple(sorted(vocabularies, key=lambda vocabulary: vocabulary.is_own))
        added = [vocabulary for vocabulary in added if vocabulary in ordered]
        try:
            for vocabulary, counts in counted(graph, ordered).items():
                if vocabulary in added and counts["untyped"] == vocabulary.terms:
                    raise LitbridgeError(
                        f"Nothing in {vocabulary.name} tells its terms' entity type. "
                        "Name one with --type."
                    )
            replace_durably(catalogue.index_file(graph), catalogue.index_of(ordered))
        finally:
            _sweep(graph)
    return added


def remove(graph: Path, name: str) -> None:
    vocabularies = catalogue.stored(graph)
    kept = tuple(vocabulary for vocabulary in vocabularies if vocabulary.name != name)
    if kept == vocabularies:
        held = ", ".join(vocabulary.name for vocabulary in vocabularies) or "none"
        raise LitbridgeError(f"The graph has no vocabulary called {name!r}. It has {held}.")
    with writing_to(graph):
        replace_durably(catalogue.index_file(graph), catalogue.index_of(kept))
        _sweep(graph)


def counted(graph: Path, vocabularies: tuple[Vocabulary, ...]) -> dict[Vocabulary, dict[str, int]]:
    """How many of each one's terms are new concepts, were merged, or were left out as untyped."""
    layers = catalogue.lexicon_with(graph.absolute(), vocabularies).added
    counts = (json.loads((layer.folder / COUNTS).read_bytes()) for layer in layers)
    return dict(zip(vocabularies, counts, strict=True))


def _sweep(graph: Path) -> None:
    """Delete what is out of use. An old layer stays while it tells which documents it touched."""
    terms = {catalogue.terms_file(graph, v.digest) for v in catalogue.stored(graph)}
    for path in set(catalogue.index_file(graph).parent.glob("*.parquet")) - terms:
        path.unlink()
    versions = {shard.vocabulary for shard in Workspace(graph).snapshot().shards}
    used = {"draft", *"+".join((*versions, catalogue.lexicon_of(graph).version)).split("+")}
    for folder in catalogue.layers_folder(graph).glob("*/"):
        if folder.name not in used:
            shutil.rmtree(folder, ignore_errors=True)
