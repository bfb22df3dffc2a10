"""A table's row as a paper, a post or a trial."""

import re
from collections.abc import Callable

from kg.records import Document
from loaders.papers import paper, pubmed_id
from loaders.readers import posts, trials
from loaders.readers.delimited import ungrouped
from loaders.readers.header import Header
from loaders.readers.options import Options
from loaders.records import Skipped, year_in

_ABSENT = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "\\n", "[deleted]", "[removed]"}
# A spreadsheet rounds a long number, so that different ids come out the same.
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
# The next table counts from one again, and its rows would replace these.
_ROW_NUMBER = re.compile(r"\d{1,6}")

# A row's value for a field, or an empty text.
_Cell = Callable[[str], str]


def document(row: list[str], header: Header, source: str, options: Options) -> Document | Skipped:
    width = len(header.keys)
    if any(cell.strip() for cell in row[width:]):
        if "fundingtext1" not in header.keys:
            return Skipped(source, f"has {len(row)} cells under a header of {width}")
        # Scopus gives a paper's further funding texts cells of their own, with no header.
        extra = header.keys.index("fundingtext1") + 1
        row = row[:extra] + row[extra + len(row) - width :]

    def cell(field: str) -> str:
        cells = (row[place].strip() for place in header.columns.get(field, ()) if place < len(row))
        return next((value for value in cells if value.lower() not in _ABSENT), "")

    date = ungrouped(cell("start") or cell("year") if "nct" in header.columns else cell("year"))
    if re.search(r"\d", date) and not year_in(date):
        return Skipped(source, f"has the date {date!r:.40}; write its year with four digits")
    if "nct" in header.columns and "conditions" in header.columns:
        return _trial(cell, date, source)
    pmid, doi, journal = ungrouped(cell("pmid") or cell("entrez")), cell("doi"), cell("journal")
    if "entrez" in header.columns:
        journal, _, date = cell("short").rpartition(" ")
        doi = cell("details")
    if pmid and not pubmed_id(pmid):
        return Skipped(source, f"has {pmid!r:.40} as its PubMed id")
    found = paper(
        source,
        title=cell("title"),
        abstract=cell("text" if "text" in options.columns else "abstract") or cell("text"),
        pmid=pmid,
        doi=doi,
        other_id=_other_id(cell, header, options),
        date=date,
        journal=journal.rstrip(". "),
        kind=cell("kind"),
    )
    is_post = not (pmid or doi) and ("text" in header.columns or posts.is_post(header.keys))
    if isinstance(found, Document) and (options.social or is_post):
        return posts.anonymous(found, posts.authors(zip(header.keys, row, strict=False)))
    return found


def _trial(cell: _Cell, start: str, source: str) -> Document | Skipped:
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
        start=start,
    )


def _other_id(cell: _Cell, header: Header, options: Options) -> str:
    if cell("scopus"):
        return f"SCOPUS:{cell('scopus')}"
    # In Web of Science's layout, ID holds keywords.
    if cell("wos") or "ti" in header.keys:
        return cell("wos")
    own = re.sub(r"^(\d+)\.0$", r"\1", cell("id"))
    is_row_number = _ROW_NUMBER.fullmatch(own) and "id" not in options.columns
    return "" if is_row_number or _ROUNDED.fullmatch(own) else own
