"""Tables: exports of PubMed, Scopus, Web of Science and ClinicalTrials.gov, posts, or any other."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from kg.records import Document
from loaders.readers import delimited, table_rows
from loaders.readers.delimited import MOST_ROWS_ABOVE
from loaders.readers.header import Header, candidates, no_header
from loaders.readers.options import Options
from loaders.records import Skipped


class Layout(NamedTuple):
    """How a delimited file is written."""

    header: Header
    delimiter: str
    quoted: bool


def layout(head: str, name: str, named_as_table: bool, options: Options) -> Layout | None:
    """How to read the file as a table, unless it is none."""
    lines, found = delimited.top_lines(head), []
    for delimiter in ",;\t|":
        rows = (delimited.cells(line, delimiter) for line in lines)
        for header in candidates(rows, options.columns):
            line = lines[header.above]
            # "Title, abstract, and keywords were searched" is prose.
            plausible = len(header.columns) > 1 and f"{delimiter} " not in line
            if named_as_table or options.columns or plausible:
                # Web of Science quotes nothing, so its titles may open with a quotation mark.
                found.append(Layout(header, delimiter, not line.startswith("PT\tAU\t")))
    if named_as_table and not found:
        raise no_header(name, options.columns)
    return max(found, key=lambda x: (len(x.header.columns), len(x.header.keys)), default=None)


def read(
    lines: Iterable[str], name: str, layout: Layout, options: Options
) -> Iterator[Document | Skipped]:
    header = layout.header
    rows = delimited.rows(lines, layout.delimiter, above=header.above, quoted=layout.quoted)
    return _documents(((f"{name}, line {n}", row) for n, row in rows), header, name, options)


def read_sheets(
    sheets: Iterable[tuple[str, Iterator[list[str]]]], name: str, options: Options
) -> Iterator[Document | Skipped]:
    """Every sheet that has a header. The others hold notes or charts."""
    found = False
    for sheet, rows in sheets:
        top = list(islice(rows, MOST_ROWS_ABOVE))
        if headers := candidates(top, options.columns):
            found, where = True, f"{name}, sheet {sheet}"
            header = max(headers, key=lambda header: len(header.columns))
            below = enumerate(chain(top[header.above + 1 :], rows), header.above + 2)
            # A sheet's cells cannot slip, so what stands beyond its header is only a remark.
            placed = ((f"{where}, row {number}", row[: len(header.keys)]) for number, row in below)
            yield from _documents(placed, header, where, options)
    if not found:
        raise no_header(name, options.columns)


def _documents(
    rows: Iterable[tuple[str, list[str]]], header: Header, name: str, options: Options
) -> Iterator[Document | Skipped]:
    empty = True
    for source, row in rows:
        # Joined exports repeat their header.
        if row != header.cells and any(cell.strip() for cell in row):
            empty = False
            yield table_rows.document(row, header, source, options)
    if empty:
        yield Skipped(name, "has a header and no rows")
