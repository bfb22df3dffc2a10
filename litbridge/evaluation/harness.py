"""What every benchmark is given: the corpora, and the pipeline to run on them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

from extract.pipeline import Extractor
from kg.errors import LitbridgeError
from kg.records import Annotation, Document
from litbridge.evaluation.scores import Tally
from loaders.corpora import Labelled, read_corpus, read_rows

T = TypeVar("T")

# By the name of the measure. A benchmark fills it in.
Tallies = defaultdict[str, Tally]


@dataclass(frozen=True, slots=True)
class Harness:
    data: Path
    split: str
    limit: int | None
    # Loads the pipeline on first use.
    extractor: Callable[[], Extractor]
    progress: Callable[[int, int], None]

    def annotate(self, document: Document) -> Annotation:
        return self.extractor().annotate(document)

    def file(self, corpus: str, split: str | None = None) -> Path:
        """A corpus is a folder such as `entities/bc5cdr`, with a file for each split."""
        stem = split or self.split
        for path in sorted((self.data / corpus).glob(f"{stem}*")):
            if f"{path.name}.".startswith(f"{stem}."):
                return path
        raise LitbridgeError(
            f"{self.data / corpus} has no file named {stem}.*; docs/entities.md shows the layout."
        )

    def annotated(self, corpus: str) -> Iterator[tuple[Labelled, Annotation]]:
        """Each record with what the pipeline makes of its raw text."""
        for record in self.each(read_corpus(self.file(corpus, f"{self.split}.pubtator"))):
            yield record, self.annotate(Document(record.id, record.text, record.title))

    def rows(self, corpus: str, stem: str = "all") -> Iterator[dict[str, str]]:
        """The rows of a table that is published whole, with no splits."""
        return read_rows(self.file(corpus, stem))

    def halves(self, number: str) -> Sequence[str]:
        """The measures to which a row of such a table counts. Rules are tuned on the even ids."""
        if self.split == "dev":
            return () if int(number) % 2 else ("tuning half",)
        return ("all", "held-out half") if int(number) % 2 else ("all",)

    def each(self, items: Iterable[T]) -> Iterator[T]:
        """The first `limit` items, with progress reported."""
        try:
            chosen = list(islice(items, self.limit))
        except (OSError, LookupError, ValueError) as error:
            raise LitbridgeError(f"A corpus in {self.data} is malformed: {error!r}") from error
        for done, item in enumerate(chosen, 1):
            yield item
            self.progress(done, len(chosen))
