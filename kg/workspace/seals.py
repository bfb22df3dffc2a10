"""Whether a cached folder still holds what was written to it.

Its checksum decides. Reading every byte would slow each query, so that is done again only when a
file has been touched or the machine restarted, as it is after a power cut that lost some writes.
"""

import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import xxhash

_CHECKSUM, _CHECKED = "checksum", "checked"


def seal(folder: Path) -> None:
    state = _state(folder)
    folder.with_name(_CHECKSUM).write_bytes(_checksum(folder, state))
    folder.with_name(_CHECKED).write_bytes(state)


def holds(folder: Path) -> bool:
    with suppress(OSError):
        state, checked = _state(folder), folder.with_name(_CHECKED)
        if checked.exists() and checked.read_bytes() == state:
            return True
        if folder.with_name(_CHECKSUM).read_bytes() == _checksum(folder, state):
            with suppress(OSError):
                checked.write_bytes(state)
            return True
    return False


def _state(folder: Path) -> bytes:
    started = (time.time() - time.monotonic()) // 10
    files = (path.stat() for path in [folder, *_files(folder)])
    dates = [(file.st_size, file.st_mtime_ns, file.st_ctime_ns) for file in files]
    return xxhash.xxh3_64_digest(repr((started, dates)).encode())


@lru_cache(maxsize=1024)
def _checksum(folder: Path, state: bytes) -> bytes:
    """Remembered for each `state`, since a read-only folder cannot record that it was checked."""
    total = xxhash.xxh3_64()
    for file in _files(folder):
        with file.open("rb", buffering=0) as stream:
            while block := stream.read(1 << 18):
                total.update(block)
    return total.digest()


def _files(folder: Path) -> list[Path]:
    return sorted(filter(Path.is_file, folder.rglob("*")))
