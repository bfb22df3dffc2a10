"""Files, folders and standard input as bytes and text, compressed or not, within limits."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from xopen import xopen

from kg.errors import LitbridgeError
from loaders.records import MOST_IN_RECORD, Skipped

T = TypeVar("T")

STDIN = Path("-")

# The most that is held at once, for a format that cannot be read a record at a time.
MOST_IN_FILE = 500_000_000
# Text shrinks some tenfold, so a file that swells this much, past an allowance, holds no text.
_MOST_SWELLING, _ALLOWANCE = 400, 50_000_000

_HEAD_BYTES = 16_384
_SPACE = re.compile(r"[\s\ufeff]*")
_COMPRESSED = (".gz", ".xz", ".bz2", ".zst")


class NoReader(LitbridgeError):
    """A file of the wrong `kind`: an error if the user named it, and skipped in a folder."""

    def __init__(self, name: str, kind: str, advice: str) -> None:
        self.kind = kind
        super().__init__(f"Cannot read {name}: it is {kind}. {advice}")


class Opened:
    """A file's unpacked content. `head` is how it begins; read the whole in just one way."""

    def __init__(self, name: str, suffix: str, stream: io.BufferedReader) -> None:
        self.name, self.suffix, self.stream = name, suffix, stream
        encoding = json.detect_encoding(stream.peek())  # UTF-8, 16 or 32, by byte-order mark.
        self.head = stream.peek().decode(encoding, "replace")
        self.is_empty = not self.head.strip() and len(stream.peek()) < _HEAD_BYTES
        # Bytes that are not UTF-8 come through as marks, and cost only their own record.
        self.text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")

    def lines(self) -> Iterator[str]:
        while line := self.text.readline(MOST_IN_RECORD):
            if len(line) == MOST_IN_RECORD:
                raise ValueError(f"a line is longer than {MOST_IN_RECORD:,} characters")
            yield line.lstrip("\ufeff")  # Files that were joined keep their byte-order marks.

    def whole(self) -> str:
        if len(content := self.text.read(MOST_IN_FILE)) == MOST_IN_FILE:
            raise ValueError(f"it is longer than {MOST_IN_FILE:,} characters; split it")
        return content

    def whole_bytes(self) -> bytes:
        if len(content := self.stream.read(MOST_IN_FILE)) == MOST_IN_FILE:
            raise ValueError(f"it is larger than {MOST_IN_FILE:,} bytes; split it")
        return content

    def json_values(self, start: int = 0) -> Iterator[Any]:
        """One value, or several in a row, as when a script appends each page that it fetches."""
        content, end = self.whole(), start
        decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
        while (space := _SPACE.match(content, end)) and space.end() < len(content):
            try:
                value, end = decoder.raw_decode(content, space.end())
            except json.JSONDecodeError as error:
                raise ValueError(f"line {error.lineno} is not valid JSON ({error.msg})") from error
            yield value


@contextmanager
def opened(path: Path) -> Iterator[Opened]:
    """Whatever goes wrong while the file is open becomes one line that names it."""
    name = "standard input" if path == STDIN else printable(str(path))
    try:
        with os.fdopen(os.dup(sys.stdin.fileno()), "rb") if path == STDIN else path.open("rb") as f:
            # Given no name, xopen goes by content: a browser may unpack a .gz and keep its name.
            packed = _Metered(f)
            with xopen(io.BufferedReader(packed), "rb", threads=0) as unpacked:
                raw = _Metered(cast(IO[bytes], unpacked), packed)
                yield Opened(name, _suffix(path), io.BufferedReader(raw, _HEAD_BYTES))
    except LitbridgeError:
        raise
    except Exception as error:  # Each decompressor and parser has exceptions of its own.
        cause = getattr(error, "strerror", None) or getattr(error, "msg", None) or error
        raise LitbridgeError(f"Cannot read {name}: {str(cause).rstrip('.')}.") from error


def read_each(
    paths: Iterable[Path], read: Callable[[Path, bool], Iterable[T]]
) -> Iterator[T | Skipped]:
    """What `read` yields for each file, given whether the user named it or a folder held it.

    A missing path is reported before any is read.
    """
    paths = list(paths)
    for path in paths:
        if path != STDIN and not os.path.lexists(path):
            raise LitbridgeError(f"Cannot read {path}: there is no such file or folder.")

    def records(path: Path) -> Iterator[T | Skipped]:
        if path == STDIN or not path.is_dir():
            yield from read(path, True)
            return
        for file in _files_in(path):
            try:
                yield from read(file, False)
            except NoReader as error:
                yield Skipped(printable(str(file)), f"is {error.kind}")

    return (record for path in paths for record in records(path))


def printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _files_in(folder: Path) -> Iterator[Path]:
    """By name, at any depth, less hidden files, links to folders and litbridge's own graphs."""
    try:
        # Excel keeps a hidden `~$` file beside each open workbook.
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError as error:
        raise LitbridgeError(f"Cannot read {folder}: {error.strerror}.") from error
    for path in paths:
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not _is_graph(path):
            yield from _files_in(path)


def _is_graph(folder: Path) -> bool:
    if not (folder / "manifest.json").is_file():
        return False
    from kg.workspace import Workspace  # It imports polars, which no reader needs.

    return Workspace(folder).exists()


class _Metered(io.RawIOBase):
    """Counts the bytes read, and stops once they are out of proportion to the `packed` ones."""

    def __init__(self, stream: IO[bytes], packed: "_Metered | None" = None) -> None:
        self._stream, self._packed, self.count = stream, packed, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self.count += len(data)
        if self._packed and self.count > _ALLOWANCE + _MOST_SWELLING * self._packed.count:
            raise ValueError(
                f"it unpacks to more than {_MOST_SWELLING} times its size; "
                "if that is as it should be, unpack it first"
            )
        return len(data)


def _suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    return _suffix(path.with_suffix("")) if suffix in _COMPRESSED else suffix
