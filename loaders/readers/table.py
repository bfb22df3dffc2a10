"""Tables: exports of PubMed, Scopus, Web of Science and ClinicalTrials.gov, posts, or any other."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from kg.records import Document
from loaders.papers import paper, pubmed_id
from loaders.readers import posts, trials
from loaders.readers.header import MOST_ROWS_ABOVE, Header, candidates, no_header
from loaders.readers.options import Options
from loaders.records import MOST_IN_RECORD, Skipped, year_in

_ABSENT = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "\\n", "[deleted]", "[removed]"}
# A spreadsheet rounds a long number, so that different ids come out the same.
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
# The next table counts from one again, and its rows would replace these.
_ROW_NUMBER = re.compile(r"\d{1,6}")


class Layout(NamedTuple):
    """How a delimited file is written."""

    header: Header
    delimiter: str
    quoted: bool


def layout(head: str, name: str, named_as_table: bool, options: Options) -> Layout | None:
    """How to read the file as a table, unless it is none."""
    lines = re.split(r"\r\n?|\n", head)[:MOST_ROWS_ABOVE]
    splits = {
        delimiter: [
            next(csv.reader([x], delimiter=delimiter, skipinitialspace=True), []) for x in lines
        ]
        for delimiter in ",;\t|"
    }
    found = []
    for delimiter, rows in splits.items():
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
    return _documents(_split(lines, name, layout), layout.header, name, options)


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


def _split(lines: Iterable[str], name: str, layout: Layout) -> Iterator[tuple[str, list[str]]]:
    csv.field_size_limit(MOST_IN_RECORD)
    above = layout.header.above
    rows = csv.reader(
        (line.lstrip("\ufeff") for line in islice(lines, above, None)),
        delimiter=layout.delimiter,
        quoting=csv.QUOTE_MINIMAL if layout.quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = above + 1
    try:
        for row in rows:
            yield f"{name}, line {line}", row
            line = above + rows.line_num + 1
    except csv.Error as error:
        raise ValueError(f"the row at line {line} has broken quoting ({error})") from error


def _documents(
    rows: Iterable[tuple[str, list[str]]], header: Header, name: str, options: Options
) -> Iterator[Document | Skipped]:
    empty = True
    for source, row in rows:
        # Joined exports repeat their header.
        if row != header.cells and any(cell.strip() for cell in row):
            empty = False
            yield _document(row, header, source, options)
    if empty:
        yield Skipped(name, "has a header and no rows")


def _document(row: list[str], header: Header, source: str, options: Options) -> Document | Skipped:
    width = len(header.keys)
    if any(cell.strip() for cell in row[width:]):
        if "fundingtext1" not in header.keys:
            return Skipped(source, f"has {len(row)} cells under a header of {width}")
        # Scopus gives a paper's further funding texts cells of their own, with no header.
        extra = header.keys.index("fundingtext1") + 1
        row = row[:extra] + row[extra + len(row) - width :]

    def cell(column: str) -> str:
        cells = (row[place].strip() for place in header.columns.get(column, ()) if place < len(row))
        return next((value for value in cells if value.lower() not in _ABSENT), "")

    date = _number(cell("start") or cell("year") if "nct" in header.columns else cell("year"))
    if re.search(r"\d", date) and not year_in(date):
        return Skipped(source, f"has the date {date!r:.40}; write its year with four digits")
    if "nct" in header.columns and "conditions" in header.columns:
        return trials.trial(
            source,
            number=cell("nct"),
            title=cell("title"),
            summary=cell("summary") or cell("abstract"),
            conditions=cell("conditions").split("|"),
            interventions=[part.split(": ", 1)[-1] for part in cell("interventions").split("|")],
            eligibility=cell("eligibility"),
            phases=[cell("phase")],
            status=cell("status"),
            start=date,
        )
    pmid, doi, journal = _number(cell("pmid") or cell("entrez")), cell("doi"), cell("journal")
    if "entrez" in header.columns:
        journal, _, date = cell("short").rpartition(" ")
        doi = cell("details")
    if pmid and not pubmed_id(pmid):
        return Skipped(source, f"has {pmid!r:.40} as its PubMed id")
    # In Web of Science's layout, ID holds keywords.
    own = (
        ""
        if "ti" in header.keys or _ROUNDED.fullmatch(cell("id"))
        else re.sub(r"^(\d+)\.0$", r"\1", cell("id"))
    )
    if _ROW_NUMBER.fullmatch(own) and "id" not in options.columns:
        own = ""
    scopus = cell("scopus") and f"SCOPUS:{cell('scopus')}"
    document = paper(
        source,
        title=cell("title"),
        abstract=cell("text" if "text" in options.columns else "abstract") or cell("text"),
        pmid=pmid,
        doi=doi,
        other_id=scopus or cell("wos") or own,
        date=date,
        journal=journal.rstrip(". "),
        kind=cell("kind"),
    )
    is_post = not (pmid or doi) and ("text" in header.columns or posts.is_post(header.keys))
    if isinstance(document, Document) and (options.social or is_post):
        return posts.anonymous(document, posts.authors(zip(header.keys, row, strict=False)))
    return document


def _number(cell: str) -> str:
    """A whole number without the separators that a spreadsheet puts between its thousands."""
    grouped = re.fullmatch(r"\d{1,3}([,.'\s])\d{3}(\1\d{3})*", cell)
    return cell.replace(grouped[1], "") if grouped else cell
