"""A description of the extractor, small enough to go to a worker with each batch."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from extract.process import dedicate
from kg.errors import LitbridgeError
from kg.records import Annotation, Document

# Set in a process that is there to extract, and may thus be tuned for it.
DEDICATED = threading.Event()


@dataclass(frozen=True)
class Extraction:
    """A `Loader` of the real extractor. Two with the same versions load the same one."""

    model: str
    vocabulary: str
    entities: str
    graph: Path | None = field(compare=False)

    @classmethod
    def of(cls, graph: Path | None, entities: str) -> "Extraction":
        """With the vocabularies of `graph`, finding names by `dictionary`, `model` or `both`."""
        from extract.pipeline import versions

        if entities not in ("dictionary", "model", "both"):
            raise LitbridgeError(f"entities is {entities!r}. Choose dictionary, model or both.")
        made_by = versions(graph, entities)
        return cls(made_by["model"], made_by["vocabulary"], entities, graph and graph.absolute())

    @property
    def versions(self) -> dict[str, str]:
        return {"model": self.model, "vocabulary": self.vocabulary}

    def __call__(self) -> Callable[[Document], Annotation]:
        return _load(self)


@lru_cache(maxsize=1)
def _load(extraction: Extraction) -> Callable[[Document], Annotation]:
    from extract.pipeline import Extractor

    if DEDICATED.is_set():
        dedicate()
    return Extractor(entities=extraction.entities, graph=extraction.graph).annotate
