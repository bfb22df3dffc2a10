"""A sorted table of text rows, compressed in small blocks so that one row is cheap to read."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import zstandard

if TYPE_CHECKING:
    import polars as pl

_BLOCK = 128
_DICTIONARY_BYTES = 1 << 18


def row_key(row: str) -> str:
    return row.partition("\t")[0].upper()


def write_table(path: Path, rows: "pl.Series", compression: int) -> None:
    """Write rows that are sorted by `row_key`, which is their first tab-separated field."""
    blocks = ("\n".join(rows[i : i + _BLOCK]).encode() for i in range(0, len(rows), _BLOCK))
    # Blocks this small compress well only against a shared sample of the whole.
    sample = b"".join(row.encode() for row in rows[::199])[:_DICTIONARY_BYTES]
    compressor = zstandard.ZstdCompressor(compression, zstandard.ZstdCompressionDict(sample))
    packed = [compressor.compress(block) for block in blocks]
    np.savez_compressed(
        path,
        blocks=np.frombuffer(b"".join(packed), np.uint8),
        offsets=np.cumsum([0, *map(len, packed)]),
        first_keys=np.array([row_key(row) for row in rows[::_BLOCK]]),
        sample=np.frombuffer(sample, np.uint8),
    )


class Table:
    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self._blocks = arrays["blocks"]
            self._offsets: list[int] = arrays["offsets"].tolist()
            self._first_keys: list[str] = arrays["first_keys"].tolist()
            self._sample = zstandard.ZstdCompressionDict(arrays["sample"].tobytes())
        self._block = lru_cache(maxsize=256)(self._read_block)

    def __getitem__(self, number: int) -> str:
        return self._block(number // _BLOCK)[number % _BLOCK]

    def __iter__(self) -> Iterator[str]:
        for number in range(len(self._first_keys)):
            yield from self._read_block(number)

    def find(self, key: str) -> str | None:
        """The row with this key, in any letter case."""
        key = key.upper()
        if not (after := bisect_right(self._first_keys, key)):
            return None
        rows = self._block(after - 1)
        row = rows[bisect_right(rows, key, key=row_key) - 1]
        return row if row_key(row) == key else None

    def _read_block(self, number: int) -> list[str]:
        packed = self._blocks[self._offsets[number] : self._offsets[number + 1]]
        # A decompressor must not be shared between threads.
        return zstandard.ZstdDecompressor(self._sample).decompress(packed).decode().split("\n")
