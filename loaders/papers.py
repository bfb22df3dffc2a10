"""A paper as any export describes it: its id, and which of two records of it counts."""

import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import unquote

from kg.records import Document, Section
from loaders.records import Skipped, checked, inline_sections, join, one_line, text_id, year_in

# The section that spans all the text after an abstract. It marks a record as a full text.
BODY = "BODY"

_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_PMID = re.compile(r"(?:PMID:? *)?0*([1-9]\d{0,8})(?:[.,]0+)?", re.IGNORECASE)
_SHARED_ID = re.compile(r"(PMID|DOI|PMC|WOS|SCOPUS|CLINICALTRIALS|TEXT):")
_NO_ABSTRACT = re.compile(r"\[?(no abstract( is)?( available)?|abstract not available)\W*", re.I)
_METADATA = (
    *("year", "doi", "journal", "publication_types", "retracted", "headings"),
    *("conditions", "interventions", "exclusions"),
)


def pubmed_id(value: str) -> str | None:
    """`PMID:1` from `1`, `PMID: 1`, or the `1.0` of a spreadsheet."""
    return f"PMID:{match[1]}" if (match := _PMID.fullmatch(value.strip())) else None


def doi_in(value: str) -> str | None:
    """The bare DOI in a link, or after `doi:`."""
    return match[0].rstrip(".,;") if (match := _DOI.search(unquote(value))) else None


def paper(
    source: str,
    *,
    title: str,
    abstract: str,
    body: Iterable[tuple[str, str]] = (),
    pmid: str = "",
    doi: str = "",
    other_id: str = "",
    date: str = "",
    journal: str = "",
    kind: str = "",
) -> Document | Skipped:
    """The document for an export's fields. `body` is paragraphs, each after its section's label."""
    title, abstract = one_line(title), one_line(abstract)
    if _NO_ABSTRACT.fullmatch(abstract):
        abstract = ""
    text = join(title, abstract)
    sections = inline_sections(text, abstract)
    document = with_body(Document("", text, title, sections=sections), body)
    if not document.text:
        return Skipped(source, "has no title, abstract or text")
    doi = doi_in(doi) or ""
    known = pubmed_id(pmid) or (doi and f"DOI:{doi.lower()}") or other_id.strip()
    year = year_in(date)
    # A bare title, such as "Annual report", names a paper only together with its year.
    content = f"{title} {year}" if year and document.text == title else document.text
    document = replace(
        document,
        id=known or text_id(content),
        year=year,
        doi=doi or None,
        journal=one_line(journal) or None,
        retracted=bool(re.search(r"\bretracted\b", kind, re.IGNORECASE)),
    )
    return checked(document, source)


def with_paragraphs(document: Document, paragraphs: Iterable[tuple[str, str]]) -> Document:
    """The document with labelled paragraphs added, each after a blank line."""
    pieces, sections = [document.text] if document.text else [], list(document.sections)
    end = len(document.text)
    for label, paragraph in paragraphs:
        if paragraph := one_line(paragraph):
            start = end + 2 * bool(pieces)
            end = start + len(paragraph)
            pieces.append(paragraph)
            if label:
                sections.append(Section(label.upper(), start, end))
    return replace(document, text="\n\n".join(pieces), sections=tuple(sections))


def with_body(document: Document, paragraphs: Iterable[tuple[str, str]]) -> Document:
    """The same, for the paragraphs that make it a full text."""
    full = with_paragraphs(document, paragraphs)
    if full.text == document.text:
        return document
    # Listed last, since a claim takes the first section that holds it.
    body = Section(BODY, len(document.text), len(full.text))
    return replace(full, sections=(*full.sections, body))


def is_shared(document_id: str) -> bool:
    """Whether records from different sources can share this id."""
    return bool(_SHARED_ID.match(document_id))


def merged(earlier: Document, later: Document) -> Document:
    """The fuller of two records of a paper, or else the later, with its gaps filled."""
    poorer, fuller = sorted((earlier, later), key=_fullness)
    gaps = {name: getattr(poorer, name) for name in _METADATA if not getattr(fuller, name)}
    return replace(fuller, **gaps)


def _fullness(document: Document) -> tuple[bool, ...]:
    if any(section.label == BODY for section in document.sections):
        return (True,)
    abstract = document.text.removeprefix(document.title).strip()
    whole = bool(abstract) and not abstract.endswith(("…", "..."))
    # PubMed's own records have publication types; the readers of other exports give none.
    return (False, whole, bool(abstract), bool(document.publication_types))
