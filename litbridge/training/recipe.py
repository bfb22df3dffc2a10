"""Which corpora to learn from, what each one marks, and what must stay out of training."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from zlib import crc32

from extract.encoder.labels import KINDS, QUESTIONS
from kg.errors import LitbridgeError
from kg.records import Document
from loaders import files
from loaders.corpora import Labelled, read_corpus

SHIPPED_RECIPE = Path(__file__).with_name("recipe.toml")
# The document behind ids such as 1606_T0076, AIMed.d1_PMID-8242750 and PMC-2222968-13-Results.
_SOURCE = re.compile(r"(PMC)-?(\d+)|PMID[-:](\d+)|^(\d+)")


@dataclass(frozen=True)
class Corpus:
    """One table of a recipe; docs/training.md explains the fields."""

    name: str
    files: list[str]
    share: float
    kinds: dict[str, list[str]] = field(default_factory=dict)
    events: list[str] = field(default_factory=list)
    own_style: list[str] = field(default_factory=list)
    question: str | None = None
    between: list[list[str]] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    undirected: bool = False
    only_with_pairs: bool = False
    random_negatives: int = 0
    masked_share: float = 0.0
    reserve_a_fifth: bool = False

    def __post_init__(self) -> None:
        if unknown := {*self.kind_of.values(), *self.own_style} - {*KINDS}:
            raise ValueError(f"{self.name} has the unknown kind {min(unknown)!r}")
        if not self.share > 0:
            raise ValueError(f"{self.name} needs a share above 0")
        if self.question not in (None, *QUESTIONS):
            raise ValueError(f"{self.name} has the unknown question {self.question!r}")

    @cached_property
    def kind_of(self) -> dict[str, str]:
        """The encoder's kind for each of the corpus's labels."""
        named = {label: kind for kind, labels in self.kinds.items() for label in labels}
        return named | {event: event for event in self.events}


def source_of(identifier: str) -> str:
    found = _SOURCE.search(identifier)
    return "".join(filter(None, found.groups())) if found else identifier


def in_reserved_fifth(text: str) -> bool:
    """A fixed test split for a corpus that has none."""
    return crc32(text.encode()) % 5 == 0


class Recipe:
    def __init__(self, path: Path, data: Path) -> None:
        try:
            plan = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            self.corpora = [Corpus(name, **table) for name, table in plan["corpora"].items()]
        except (OSError, KeyError, TypeError, ValueError) as error:
            raise LitbridgeError(f"{path} is not a usable recipe: {error}") from error
        lists, tables = plan.get("held_out_ids", []), plan.get("held_out_sentences", [])
        for name in (*lists, *tables, *(file for corpus in self.corpora for file in corpus.files)):
            if not (data / name).exists():
                raise LitbridgeError(f"the recipe needs {data / name}, which does not exist")
        self._data = data
        self._unlabelled = plan.get("unlabelled", [])
        self._ids = {id_ for name in lists for id_ in (data / name).read_text().split()}
        self._sentences = {record.text for name in tables for record in read_corpus(data / name)}

    def records(self, corpus: Corpus) -> Iterator[Labelled]:
        """The records of a corpus that training may see."""
        for file in corpus.files:
            for record in read_corpus(self._data / file):
                if not (
                    source_of(record.id) in self._ids
                    or record.text in self._sentences
                    or (corpus.reserve_a_fifth and in_reserved_fifth(record.text))
                ):
                    yield record

    def texts(self) -> Iterator[str]:
        """All the text that training may see, labelled or not."""
        for record in files.read(self._data / name for name in self._unlabelled):
            if isinstance(record, Document) and source_of(record.id) not in self._ids:
                yield record.text
        for corpus in self.corpora:
            yield from (record.text for record in self.records(corpus))
