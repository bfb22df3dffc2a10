"""Records from files, folders and standard input, compressed or not, in a fixed order."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, cast

from xopen import xopen

from kg.errors import LitbridgeError
from kg.workspace import Workspace
from loaders import bioc, jats, jsonl, medline, plain, pubmed_xml, pubtator, ris, table, trials
from loaders.formats import Format, recognise
from loaders.records import Record, Skipped

STDIN = Path("-")

_HEAD_BYTES = 16_384
_MAX_LINE = 50_000_000
_MAX_WHOLE = 500_000_000
_SPACE = re.compile(r"[\s\ufeff]*")
_COMPRESSED = (".gz", ".xz", ".bz2", ".zst")
# Plain text has no signature, so its name must vouch for it. A folder's README is no paper.
_TEXT_IF_NAMED = ("", ".txt", ".text", ".md")
_TEXT_IF_FOUND = (".txt",)
# These names vouch for a file whose first records are all damaged.
_JSONL = (".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv", ".tab")


class _NoReader(LitbridgeError):
    def __init__(self, name: str, kind: str) -> None:
        self.kind = kind
        super().__init__(
            f"Cannot read {name}: it is {kind}. litbridge reads MEDLINE (.nbib), PubMed XML, "
            "CSV, RIS, BibTeX, JATS, BioC, PubTator, ClinicalTrials.gov, JSON Lines and .txt."
        )


def read(paths: Iterable[Path], *, given_entities: bool = False) -> Iterator[Record]:
    """The records of these paths, in order. A missing path is reported before any is read."""
    paths = list(paths)
    for path in paths:
        if path != STDIN and not os.path.lexists(path):
            raise LitbridgeError(f"Cannot read {path}: there is no such file or folder.")
    return (record for path in paths for record in _read_path(path, given_entities))


def _read_path(path: Path, given_entities: bool) -> Iterator[Record]:
    if path == STDIN or not path.is_dir():
        yield from _read_file(path, _TEXT_IF_NAMED, given_entities)
        return
    for file in _files_in(path):
        try:
            yield from _read_file(file, _TEXT_IF_FOUND, given_entities)
        except _NoReader as error:
            yield Skipped(str(file), f"is {error.kind}")


def _files_in(folder: Path) -> Iterator[Path]:
    """By name, at any depth, less hidden files, links to folders and litbridge's own graphs."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise LitbridgeError(f"Cannot read {folder}: {error.strerror}.") from error
    for path in paths:
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not Workspace(path).exists():
            yield from _files_in(path)


def _read_file(
    path: Path, text_suffixes: tuple[str, ...], given_entities: bool
) -> Iterator[Record]:
    name = "standard input" if path == STDIN else _printable(str(path))
    try:
        # Given a descriptor, xopen goes by content: a browser may unpack a .gz and keep its name.
        descriptor = os.dup(sys.stdin.fileno()) if path == STDIN else os.open(path, os.O_RDONLY)
        with os.fdopen(descriptor, "rb") as file, xopen(file, "rb", threads=0) as unpacked:
            stream = io.BufferedReader(cast(io.RawIOBase, unpacked), _HEAD_BYTES)
            encoding = json.detect_encoding(stream.peek())  # UTF-8, 16 or 32, by byte-order mark.
            head = stream.peek().decode(encoding, "replace")
            # Bytes that are not UTF-8 come through as marks, and cost only their own record.
            text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
            match recognise(head):
                case Format.PUBMED_XML:
                    yield from pubmed_xml.read(stream, name)
                case Format.MEDLINE:
                    yield from medline.read(_lines(text), name)
                case Format.JSONL:
                    yield from jsonl.read(_lines(text), name, given_entities)
                case Format.RIS:
                    yield from ris.read(_lines(text), name)
                case Format.WOS:
                    yield from ris.read(_lines(text), name, wos=True)
                case Format.TRIALS_JSON:
                    yield from trials.read_json(_json_values(text), name)
                case Format.TRIALS_XML:
                    yield from trials.read_xml(stream, name)
                case Format.JATS:
                    yield from jats.read(stream, name)
                case Format.BIOC_JSON:
                    yield from bioc.read_json(_json_values(text), name)
                case Format.BIOC_XML:
                    yield from bioc.read_xml(stream, name)
                case Format.PUBTATOR:
                    yield from pubtator.read(_lines(text), name)
                case Format.BIBTEX:
                    from loaders import bibtex  # Its libraries are slow to import.

                    yield from bibtex.read(_whole(text), name)
                case Format.TEXT if not head.strip() and len(stream.peek()) < _HEAD_BYTES:
                    # A pipe with nothing in it is no mistake: a filter upstream matched nothing.
                    if path != STDIN:
                        yield Skipped(name, "is empty")
                case Format.TEXT if _suffix(path) in _JSONL:
                    yield from jsonl.read(_lines(text), name, given_entities)
                case Format.TEXT if layout := table.layout(head, _suffix(path) in _TABLES):
                    yield from table.read(_lines(text), name, layout)
                case Format.TEXT if _suffix(path) in _TABLES:
                    raise _NoReader(name, "a table with no column named title, abstract or text")
                case Format.TEXT if _suffix(path) in text_suffixes:
                    yield plain.read(text, name, "" if path == STDIN else _printable(path.name))
                case Format.TEXT:
                    raise _NoReader(name, "in no known format, and not named .txt")
                case str(kind):
                    raise _NoReader(name, kind)
    except LitbridgeError:
        raise
    except Exception as error:  # Each decompressor and parser has exceptions of its own.
        cause = getattr(error, "strerror", None) or getattr(error, "msg", None) or error
        raise LitbridgeError(f"Cannot read {name}: {cause}.") from error


def _lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(_MAX_LINE):
        if len(line) == _MAX_LINE:
            raise ValueError(f"a line is longer than {_MAX_LINE:,} characters")
        yield line


def _whole(text: IO[str]) -> str:
    if len(content := text.read(_MAX_WHOLE)) == _MAX_WHOLE:
        raise ValueError(f"it is longer than {_MAX_WHOLE:,} characters; split it")
    return content


def _json_values(text: IO[str]) -> Iterator[Any]:
    """One value, or several in a row, as when a script appends each page that it fetches."""
    content, end = _whole(text), 0
    while (space := _SPACE.match(content, end)) and space.end() < len(content):
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(content, space.end())
        except json.JSONDecodeError as error:
            raise ValueError(f"line {error.lineno} is not valid JSON ({error.msg})") from error
        yield value


def _suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    return _suffix(path.with_suffix("")) if suffix in _COMPRESSED else suffix


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()
