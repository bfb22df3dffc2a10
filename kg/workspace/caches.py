"""What is worked out from one version of a graph: kept on disk, or in this process's memory.

An entry on disk is the folder `derived/NAME/VERSION`. It is sealed last, and one whose seal does
not hold, whether damaged or left by a killed process, is made again.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, TypeVar, cast

import xxhash
from polars.exceptions import ComputeError

from kg.workspace import seals
from kg.workspace.disk import writing_to

Value = TypeVar("Value")
Build = Callable[[Path], None]

# Of each name, since a reader may still be at work on the one before the newest.
VERSIONS = 2
_IDLE_SECONDS = 30 * 24 * 3600
_CONTENT, _LOCK = "content", "lock"


def digest(value: object) -> str:
    """A short name for a value, such as the version of what is made from it."""
    return xxhash.xxh3_64_hexdigest(repr(value).encode())


def on_disk(root: Path, name: str, version: str, build: Build, keep: int = VERSIONS) -> Path:
    """What `build` made. If the graph's folder is read-only or full, it lasts for this process."""
    if (root, name, version) not in _displaced:
        with suppress(OSError):
            return _entry(root / "derived" / name / version, build, keep)
    with writing_to(root):
        path = _entry(Path(_scratch(root).name, name, version), build, keep)
    _displaced.add((root, name, version))
    return path


def mapped(
    root: Path, name: str, version: str, make: Callable[[], Value], keep: int = VERSIONS
) -> Value:
    """A value of `kg.workspace.mapped`. One that cannot be stored is returned all the same."""
    from kg.workspace.mapped import read, write

    made: list[Value] = []

    def build(folder: Path) -> None:
        made.append(make())
        write(folder, made[0])

    with suppress(OSError):
        return cast(Value, read(_entry(root / "derived" / name / version, build, keep)))
    return made[0] if made else make()


def in_memory(root: Path, name: str, version: str, make: Callable[[], Value]) -> Value:
    lock, held = _slots(root, name)(version)
    with lock:
        if not held:
            held.append(make())
    return cast(Value, held[0])


_displaced: set[tuple[Path, str, str]] = set()


@cache
def _scratch(root: Path) -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="litbridge-", ignore_cleanup_errors=True)


@lru_cache(maxsize=64)
def _slots(root: Path, name: str) -> Callable[[str], tuple[Lock, list[Any]]]:
    return lru_cache(VERSIONS)(lambda version: (Lock(), []))


def _entry(folder: Path, build: Build, keep: int) -> Path:
    path = folder / _CONTENT / folder.parent.name
    if not seals.holds(folder / _CONTENT):
        with _locked(folder, wait=True):
            if not seals.holds(folder / _CONTENT):
                _sweep(folder.parents[1])
                _make_room(folder, keep)
                _fill(folder, lambda: build(path))
    with suppress(OSError):
        os.utime(folder)  # The time of its last use.
    return path


def _fill(folder: Path, build: Callable[[], None]) -> None:
    content = folder / _CONTENT
    shutil.rmtree(content, ignore_errors=True)
    content.mkdir()
    try:
        build()
        seals.seal(content)
    except BaseException as error:
        shutil.rmtree(content, ignore_errors=True)
        # This is how polars reports a Parquet file that did not fit.
        if isinstance(error, ComputeError) and "IO error: " in str(error):
            raise OSError(str(error).partition("IO error: ")[2]) from error
        raise


def _make_room(folder: Path, keep: int) -> None:
    """Delete the least recently used versions of this name."""
    others = [entry for entry in folder.parent.iterdir() if entry.name != folder.name]
    if len(others) >= keep:
        _delete(sorted(others, key=_used, reverse=True)[keep - 1 :])


@cache
def _sweep(derived: Path) -> None:
    """Once in a process, delete what has long lain idle, such as an older program's entries."""
    entries = (content.parent for content in derived.glob(f"*/*/{_CONTENT}"))
    _delete([entry for entry in entries if time.time() - _used(entry) > _IDLE_SECONDS])


def _delete(entries: list[Path]) -> None:
    """One that is being built is spared."""
    for entry in entries:
        with suppress(OSError), _locked(entry, wait=False):
            shutil.rmtree(entry, ignore_errors=True)


def _used(folder: Path) -> float:
    with suppress(OSError):
        return folder.stat().st_mtime
    return 0


@contextmanager
def _locked(folder: Path, *, wait: bool) -> Iterator[None]:
    from filelock import FileLock  # Slow to import, and a query that finds its caches needs none.

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / _LOCK, blocking=wait):
        yield
