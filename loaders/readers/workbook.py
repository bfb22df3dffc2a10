"""Excel workbooks, as rows of text."""

import io
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from loaders.opening import MOST_IN_FILE

_MOST_ROWS = 1 << 20  # Excel's own limit.


def is_workbook(zip_file: Path | IO[bytes]) -> bool:
    with ZipFile(zip_file) as archive:
        return "xl/workbook.xml" in archive.namelist()


def sheets(content: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each sheet's name and rows. A formula gives the value that Excel last showed for it."""
    import openpyxl  # With defusedxml installed, it refuses XML entities.

    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_IN_FILE:
            raise ValueError(f"it unpacks to more than {MOST_IN_FILE:,} bytes; save it as CSV")
    # It warns of styles and extensions that it would lose on saving.
    warnings.filterwarnings("ignore", module="openpyxl")
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs state them wrongly, which would drop rows.
        yield sheet.title, _rows(sheet.values)


def _rows(values: Iterator[tuple[object, ...]]) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    for number, row in enumerate(values):
        if number == _MOST_ROWS:
            raise ValueError(f"a sheet has more than {_MOST_ROWS:,} rows")
        # Excel writes a carriage return as _x000D_.
        yield ["" if value is None else unescape(str(value)) for value in row]
