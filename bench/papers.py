"""Papers for a build to read."""

import json
import random
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from bench.costs import Cost, litbridge
from kg.records import Document
from kg.workspace import Workspace
from loaders import files

# A text this long has an abstract.
_ABSTRACT_CHARACTERS = 400


def shuffled(paths: Sequence[Path]) -> list[Document]:
    """Each paper once, in an order that is random but always the same."""
    papers = {record.id: record for record in files.read(paths) if isinstance(record, Document)}
    return random.Random(0).sample(list(papers.values()), len(papers))


def with_abstracts(papers: Iterable[Document]) -> list[Document]:
    return [paper for paper in papers if len(paper.text) >= _ABSTRACT_CHARACTERS]


def write(papers: Iterable[Document], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as lines:
        for paper in papers:
            record = {
                "id": paper.id,
                "year": paper.year,
                "title": paper.title,
                "abstract": paper.text.removeprefix(paper.title).strip(),
                "mesh": [heading.name for heading in paper.headings],
            }
            print(json.dumps(record), file=lines)
    return path


def add_copies(graph: Path, count: int, *, source: Path | None = None) -> Cost:
    """Build into the graph some of its own abstracts, or those of `source`, under new ids."""
    with Workspace(source or graph).reading() as snapshot:
        long = snapshot.documents.filter(pl.col("text").str.len_chars() >= _ABSTRACT_CHARACTERS)
        rows = long.select("text", "year").head(count).collect()
    copies = (Document(f"COPY:{uuid.uuid4()}", text, year=year) for text, year in rows.rows())
    with TemporaryDirectory() as folder:
        papers = write(copies, Path(folder, "papers.jsonl"))
        return litbridge("build", papers, "--graph", graph, "--workers", 1, "--json")
