"""What is worked out from one version of a graph: kept on disk, or in this process's memory.

Each name keeps two versions, since a reader may still be at work on the older.
"""

import shutil
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

from filelock import FileLock

from kg.workspace.disk import writing_to

Value = TypeVar("Value")


def on_disk(root: Path, name: str, version: str, build: Callable[[Path], None]) -> Path:
    home = root / "derived" / name
    ready = home / version
    if not ready.exists():
        with writing_to(root):
            home.mkdir(parents=True, exist_ok=True)
            with FileLock(home / "lock"):
                if not ready.exists():
                    _build_in_place(ready, name, build)
    return ready / name


def in_memory(root: Path, name: str, version: str, build: Callable[[], Value]) -> Value:
    lock, held = _slots(root, name)(version)
    with lock:
        if not held:
            held.append(build())
    return cast(Value, held[0])


@lru_cache(maxsize=32)
def _slots(root: Path, name: str) -> Callable[[str], tuple[Lock, list[Any]]]:
    return lru_cache(maxsize=2)(lambda version: (Lock(), []))


def _build_in_place(ready: Path, name: str, build: Callable[[Path], None]) -> None:
    draft = ready.with_name("draft")
    shutil.rmtree(draft, ignore_errors=True)
    older = [path for path in ready.parent.iterdir() if path.is_dir()]
    for stale in sorted(older, key=lambda path: path.stat().st_mtime_ns)[:-1]:
        shutil.rmtree(stale, ignore_errors=True)
    draft.mkdir()
    try:
        build(draft / name)
        draft.rename(ready)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
