"""A real build with a stand-in for the extractor: python -m bench.stand_in PAPERS GRAPH

It makes as many rows as the real one, from every few words, so that a build of 100,000 papers
takes minutes. Prints the CPU seconds of the process that writes.
"""

import re
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from kg.records import Annotation, Argument, Concept, Document, Entity, Event, Relation, Span
from kg.workspace import Workspace
from loaders import files
from loaders.ingest import Ingestion
from loaders.workers import Pool

_WORD = re.compile(r"\w{10,}")
_SENTENCE = re.compile(r".+?(?:\. |$)", re.DOTALL)


def annotate(document: Document) -> Annotation:
    entities = tuple(
        Entity(f"T{n}", *word.span(), Concept(f"litbridge:gene/{word[0]}", word[0], "gene"))
        for n, word in enumerate(_WORD.finditer(document.text), 1)
    )
    relations = tuple(
        Relation(a.id, "AFFECTS", b.id, 0, False, False, 1, None, "stand-in")
        for a, b in pairwise(entities[::3])
    )
    events = tuple(
        Event(f"E{n}", "Binding", Span(a.start, a.end), (Argument("Theme", a.id),), False, False, 1)
        for n, a in enumerate(entities[::8], 1)
    )
    sentences = tuple(Span(*sentence.span()) for sentence in _SENTENCE.finditer(document.text))
    return Annotation(document, sentences, entities, relations=relations, events=events)


def load() -> Callable[[Document], Annotation]:
    return annotate


def build(papers: Path, graph: Path) -> None:
    workspace, versions = Workspace(graph), {"model": "stand-in", "vocabulary": "none"}
    with workspace.writer() as writer:
        Ingestion(workspace, writer, Pool(load, 1), versions).add(files.read([papers]))
        writer.merge()


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
    print(time.process_time())
