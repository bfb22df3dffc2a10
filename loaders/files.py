"""Records from files, folders and standard input, each by the reader of its format."""

import io
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from kg.records import Document
from loaders.opening import STDIN, NoReader, Opened, opened, printable, read_each
from loaders.readers import (
    bioc,
    jats,
    medline,
    plain,
    posts,
    pubmed_text,
    pubmed_xml,
    pubtator,
    ris,
    table,
    trials,
    workbook,
)
from loaders.readers.options import Options, named_columns
from loaders.readers.signatures import Format, recognise
from loaders.records import Record, Skipped

# Plain text has no signature, so its name must vouch for it. A folder's README is no paper.
_TEXT_IF_NAMED = ("", ".txt", ".text", ".md")
_TEXT_IF_FOUND = (".txt",)
# These names vouch for a file whose first records are all damaged.
_JSONL = (".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv", ".tab")

_FORMATS = (
    "litbridge reads PubMed's exports, CSV, xlsx, RIS, BibTeX, JATS, PDF, BioC, PubTator, "
    "ClinicalTrials.gov, JSON Lines and .txt."
)


def read(
    paths: Iterable[Path],
    *,
    given_entities: bool = False,
    columns: Mapping[str, str] | None = None,
    layer: str | None = None,
) -> Iterator[Record]:
    """The records of these paths, in order. `layer` is the one that they are meant for."""
    social = (layer or "").strip().lower() == posts.LAYER
    options = Options(given_entities, named_columns(columns or {}), social)
    return read_each(paths, partial(_read_file, options))


def _read_file(options: Options, path: Path, named: bool) -> Iterator[Record]:
    with opened(path) as file:
        if file.is_empty:
            # A pipe with nothing in it is no mistake: a filter upstream matched nothing.
            if path != STDIN:
                yield Skipped(file.name, "is empty")
            return
        for record in _records(file, path, named, options):
            if options.social and isinstance(record, Document) and record.entities is None:
                record = posts.anonymous(record)
            yield record


def _records(file: Opened, path: Path, named: bool, options: Options) -> Iterable[Record]:
    name = file.name
    format = recognise(file.head)
    if format == Format.TEXT and file.suffix in _JSONL:
        format = Format.JSONL
    # A reader whose libraries are slow to import is imported when a file needs it.
    match format:
        case Format.PUBMED_XML:
            return pubmed_xml.read(file.stream, name)
        case Format.MEDLINE:
            return medline.read(file.lines(), name)
        case Format.PUBMED_TEXT:
            return pubmed_text.read(file.lines(), name)
        case Format.JSONL | Format.JSON | Format.TWEETS:
            from loaders.readers import jsonl

            if format == Format.JSONL:
                return jsonl.read(file.lines(), name, options)
            # A Twitter archive is a script that assigns the JSON to a variable.
            start = file.head.index("=") + 1 if format == Format.TWEETS else 0
            return jsonl.read_values(file.json_values(start), name, options)
        case Format.RIS:
            return ris.read(file.lines(), name)
        case Format.WOS:
            return ris.read(file.lines(), name, wos=True)
        case Format.TRIALS_JSON:
            return trials.read_json(file.json_values(), name)
        case Format.TRIALS_XML:
            return trials.read_xml(file.stream, name)
        case Format.JATS:
            return jats.read(file.stream, name)
        case Format.BIOC_JSON:
            return bioc.read_json(file.json_values(), name)
        case Format.BIOC_XML:
            return bioc.read_xml(file.stream, name)
        case Format.PUBTATOR:
            return pubtator.read(file.lines(), name)
        case Format.BIBTEX:
            from loaders.readers import bibtex

            return bibtex.read(file.whole(), name)
        case Format.PDF:
            from loaders.readers import pdf

            return pdf.read(file.whole_bytes(), name)
        case Format.ZIP if workbook.is_workbook(io.BytesIO(content := file.whole_bytes())):
            return table.read_sheets(workbook.sheets(content), name, options)
        case Format.ZIP:
            raise NoReader(name, "a zip archive or Office file", "Unpack it, or save it as PDF.")
        case Format.TEXT if layout := table.layout(
            file.head, name, file.suffix in _TABLES, options
        ):
            return table.read(file.lines(), name, layout, options)
        case Format.TEXT if file.suffix in (_TEXT_IF_NAMED if named else _TEXT_IF_FOUND):
            return [plain.read(file.text, name, "" if path == STDIN else printable(path.name))]
        case Format.TEXT:
            raise NoReader(name, "in no known format, and not named .txt", _FORMATS)
        case str(kind):
            raise NoReader(name, kind, _FORMATS)
