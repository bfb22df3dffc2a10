"""Values in files that are mapped into memory, so that a reader pays only for what it touches.

A value is an array, a sparse matrix, a table, or a tuple or dictionary of values. Nothing is
pickled, since a graph's folder may come from a stranger.
"""

import json
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

_LAYOUT = "layout.json"


def write(folder: Path, value: object) -> None:
    files = (folder / str(number) for number in count())

    def stored(part: Any) -> list[Any]:
        if isinstance(part, dict):
            return ["dict", {key: stored(each) for key, each in part.items()}]
        if isinstance(part, tuple):
            return ["tuple", list(map(stored, part))]
        if isinstance(part, pl.DataFrame):
            part.write_ipc(file := next(files), record_batch_size=max(part.height, 1))
            return ["table", file.name]
        if isinstance(part, np.ndarray):
            (file := next(files)).write_bytes(np.ascontiguousarray(part).data)
            return ["array", file.name, part.dtype.str, part.shape]
        cells = stored((part.data, part.indices, part.indptr))
        return ["sparse", cells, list(map(int, part.shape))]

    folder.mkdir()
    (folder / _LAYOUT).write_text(json.dumps(stored(value)))


def read(folder: Path) -> Any:
    """Arrays come back read-only."""

    def content(file: str) -> Any:
        # Unlike Python's mappings, Arrow's hold no file open.
        with pa.memory_map(str(folder / file)) as mapping:
            return mapping.read_buffer()

    def loaded(layout: list[Any]) -> Any:
        match layout:
            case "dict", parts:
                return {key: loaded(each) for key, each in parts.items()}
            case "tuple", parts:
                return tuple(map(loaded, parts))
            case "table", file:
                return pl.from_arrow(pa.ipc.open_file(content(file)).read_all())
            case "array", file, dtype, shape:
                return np.frombuffer(content(file), dtype).reshape(shape)
            case "sparse", cells, shape:
                from scipy import sparse

                return sparse.csr_array(loaded(cells), shape=tuple(shape))

    return loaded(json.loads((folder / _LAYOUT).read_bytes()))
