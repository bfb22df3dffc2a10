"""CSV and TSV: exports of PubMed, Scopus, Web of Science and ClinicalTrials.gov, or any table."""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from kg.records import Document
from loaders import trials
from loaders.papers import paper, pubmed_id
from loaders.records import Skipped, year_in

# The columns that are read, by their headers in lower case without punctuation, best first.
_COLUMNS = {
    "title": "title articletitle documenttitle studytitle ti",
    "abstract": "abstract abstractnote abstracttext ab",
    "text": "text fulltext selftext body content",
    "pmid": "pmid pubmedid pm",
    "doi": "doi di",
    "id": "id postid tweetid",
    "scopus": "eid",
    "wos": "ut utuniquewosid",
    "date": "year publicationyear pubyear py date publicationdate createdat createdutc created"
    " timestamp",
    "journal": "journal journalbook sourcetitle publicationtitle so",
    "kind": "documenttype publicationtype dt",
    # PubMed's layout before 2020.
    "entrez": "entrezuid",
    "details": "details",
    "short": "shortdetails",
    # ClinicalTrials.gov
    "nct": "nctnumber",
    "summary": "briefsummary",
    "conditions": "conditions",
    "interventions": "interventions",
    "phase": "phases",
    "status": "studystatus status",
    "start": "startdate",
}
_TEXTS = {"title", "abstract", "text"}
_ABSENT = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "\\n", "[deleted]", "[removed]"}
_USER = re.compile(r"(?<![\w/])(@|/?u/)[A-Za-z_][\w-]*(@[\w.-]*\w)?")
_LINES_ABOVE_HEADER = 20
_MAX_CELL = 50_000_000


class Layout(NamedTuple):
    """How a table is written. `above` counts the lines before its header."""

    above: int
    delimiter: str
    quoted: bool
    header: list[str]
    columns: dict[str, list[int]]


def layout(head: str, named_as_table: bool) -> Layout | None:
    """Where the header is, if the file has one that names a title, abstract or text."""
    found = []
    widest = 0
    for above, line in enumerate(re.split(r"\r\n?|\n", head)[:_LINES_ABOVE_HEADER]):
        widths = [widest]
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            header = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
            columns = {
                column: places
                for column, names in _COLUMNS.items()
                if (places := [header.index(name) for name in names.split() if name in header])
            }
            # "Title, abstract, and keywords were searched" is prose.
            plausible = named_as_table or (len(columns) > 1 and f"{delimiter} " not in line)
            # One cell that says "text", under a row as wide as its own, is a value.
            width = sum(map(bool, header))
            plausible &= len(columns) > 1 or width > widest
            widths.append(width)
            if columns.keys() & _TEXTS and plausible:
                # Web of Science quotes nothing, so its titles may open with a quotation mark.
                quoted = not line.startswith("PT\tAU\t")
                found.append(Layout(above, delimiter, quoted, header, columns))
        widest = max(widths)
    return max(found, key=lambda layout: len(layout.columns), default=None)


def read(lines: Iterable[str], name: str, layout: Layout) -> Iterator[Document | Skipped]:
    csv.field_size_limit(_MAX_CELL)
    rows = csv.reader(
        (line.lstrip("\ufeff") for line in islice(lines, layout.above, None)),
        delimiter=layout.delimiter,
        quoting=csv.QUOTE_MINIMAL if layout.quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line, empty = layout.above + 1, True
    try:
        header = next(rows)
        line = layout.above + rows.line_num + 1
        for row in rows:
            # Joined exports repeat their header.
            if row != header and any(cell.strip() for cell in row):
                empty = False
                yield _document(row, layout, f"{name}, line {line}")
            line = layout.above + rows.line_num + 1
    except csv.Error as error:
        raise ValueError(f"the row at line {line} has broken quoting ({error})") from error
    if empty:
        yield Skipped(name, "has a header and no rows")


def _document(row: list[str], layout: Layout, source: str) -> Document | Skipped:
    width = len(layout.header)
    if any(cell.strip() for cell in row[width:]):
        if "fundingtext1" not in layout.header:
            return Skipped(source, f"has {len(row)} cells under a header of {width}")
        # Scopus gives a paper's further funding texts cells of their own, with no header.
        extra = layout.header.index("fundingtext1") + 1
        row = row[:extra] + row[extra + len(row) - width :]

    def cell(column: str) -> str:
        cells = (row[place].strip() for place in layout.columns.get(column, ()) if place < len(row))
        return next((value for value in cells if value.lower() not in _ABSENT), "")

    date = cell("start" if "nct" in layout.columns else "date")
    if re.fullmatch(r"\d{10}(\d{3}|\.\d+)?", date):  # Seconds or milliseconds since 1970.
        date = str(datetime.fromtimestamp(int(date[:10]), UTC).year)
    if re.search(r"\d", date) and not year_in(date):
        return Skipped(source, f"has the date {date!r:.40}; write its year with four digits")
    if "nct" in layout.columns and "conditions" in layout.columns:
        return trials.trial(
            source,
            number=cell("nct"),
            title=cell("title"),
            summary=cell("summary"),
            conditions=cell("conditions").split("|"),
            interventions=[part.split(": ", 1)[-1] for part in cell("interventions").split("|")],
            phases=[cell("phase")],
            status=cell("status"),
            start=date,
        )
    pmid, doi = cell("pmid") or cell("entrez"), cell("doi")
    title, abstract, journal = cell("title"), cell("abstract"), cell("journal")
    if "entrez" in layout.columns:
        journal, _, date = cell("short").rpartition(" ")
        doi = cell("details")
    if pmid and not pubmed_id(pmid):
        return Skipped(source, f"has {pmid!r:.40} as its PubMed id")
    if not abstract:
        abstract = cell("text")
    if "text" in layout.columns and not (pmid or doi):  # A post may name other users.
        title, abstract = (_USER.sub(r"\1user", text) for text in (title, abstract))
    scopus = cell("scopus") and f"SCOPUS:{cell('scopus')}"
    return paper(
        source,
        title=title,
        abstract=abstract,
        pmid=pmid,
        doi=doi,
        # In Web of Science's layout, ID holds keywords.
        other_id=cell("wos") if "ti" in layout.header else scopus or cell("wos") or cell("id"),
        date=date,
        journal=journal.rstrip(". "),
        kind=cell("kind"),
    )
