"""Text whose cells stand between commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from loaders.records import MOST_IN_RECORD

# Titles and notes may stand above a table's header.
MOST_ROWS_ABOVE = 20
_GROUPED = re.compile(r"\d{1,3}([,.'\s])\d{3}(\1\d{3})*")

csv.field_size_limit(MOST_IN_RECORD)


def top_lines(head: str) -> list[str]:
    """The lines among which a header may be."""
    return re.split(r"\r\n?|\n", head)[:MOST_ROWS_ABOVE]


def cells(line: str, delimiter: str) -> list[str]:
    """A line by itself, so that a stray quotation mark above the header swallows no other."""
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def rows(
    lines: Iterable[str], delimiter: str, *, above: int = 0, quoted: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """The rows after the first `above` lines, each with the number of its first line."""
    reader = csv.reader(
        islice(lines, above, None),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = above + 1
    try:
        for row in reader:
            yield line, row
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"the row at line {line} has broken quoting ({error})") from error


def ungrouped(cell: str) -> str:
    """A whole number without the separators that a spreadsheet puts between its thousands."""
    return cell.replace(grouped[1], "") if (grouped := _GROUPED.fullmatch(cell)) else cell
