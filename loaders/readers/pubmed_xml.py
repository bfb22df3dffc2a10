"""PubMed XML: efetch replies, baseline and update files, articles and books."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import IO

from lxml.etree import _Element as Element

from kg.records import Document, Heading, Section
from loaders import markup
from loaders.records import Deletion, Record, Skipped, checked, is_retracted, join, year_in

_DELETIONS = ("DeleteCitation", "DeleteDocument")
# These hold most of a record's bytes.
_UNREAD = (
    "AuthorList ReferenceList History GrantList ChemicalList KeywordList InvestigatorList".split()
)


def read(stream: IO[bytes], name: str) -> Iterator[Record]:
    tags = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", *_DELETIONS)
    for element in markup.records(stream, *tags, unread=_UNREAD):
        if element.tag in _DELETIONS:
            yield from (Deletion(f"PMID:{markup.text(pmid)}") for pmid in element.iterfind("PMID"))
        else:
            yield _document(element, f"{name}, line {element.sourceline}")


def _document(record: Element, source: str) -> Document | Skipped:
    # Only children are walked: a path or `iter` for each field would take longer than the parsing.
    parts = _children(record)
    whole = parts.get("MedlineCitation", parts.get("BookDocument", record))
    citation = _children(whole)
    pmid = markup.text(citation.get("PMID"))
    if not pmid.isdecimal():
        return Skipped(source, "has no PMID")
    # A book holds directly what a citation holds in its Article.
    main = citation.get("Article", whole)
    article = _children(main)
    title = markup.text(article.get("ArticleTitle")) or markup.first(
        main, "Book/BookTitle", "VernacularTitle"
    )
    abstract = _all(article.get("Abstract"), "AbstractText")
    if not abstract and "OtherAbstract" in citation:
        abstract = whole.findall("OtherAbstract[@Language='eng'][1]/AbstractText")
    text, sections = _with_abstract(title, abstract)
    kinds = _all(article.get("PublicationTypeList", main), "PublicationType")
    publication_types = tuple(map(markup.text, kinds))
    comments = citation.get("CommentsCorrectionsList", ())
    journal = _children(article.get("Journal"))
    data = _children(parts.get("PubmedData", parts.get("PubmedBookData")))
    document = Document(
        id=f"PMID:{pmid}",
        text=text,
        title=title,
        year=_year(journal.get("JournalIssue")) or _year(article.get("Book")) or _year(main),
        doi=_doi(chain(citation.get("ArticleIdList", ()), data.get("ArticleIdList", ()), main)),
        journal=markup.text(journal.get("Title")) or None,
        publication_types=publication_types,
        retracted=is_retracted(publication_types)
        or any(comment.get("RefType") == "RetractionIn" for comment in comments),
        sections=sections,
        headings=tuple(_heading(h[0]) for h in citation.get("MeshHeadingList", ()) if len(h)),
    )
    return checked(document, f"{source} ({document.id})")


def _children(element: Element | None) -> dict[str, Element]:
    return {} if element is None else {child.tag: child for child in element}


def _all(element: Element | None, tag: str) -> list[Element]:
    return [] if element is None else [child for child in element if child.tag == tag]


def _year(dated: Element | None) -> int | None:
    dates = _children(dated)
    date = _children(dates.get("PubDate", dates.get("ArticleDate")))
    return year_in(markup.text(date.get("Year", date.get("MedlineDate"))))


def _doi(elements: Iterable[Element]) -> str | None:
    for own in elements:
        if (own.get("IdType") or own.get("EIdType")) == "doi" and (doi := markup.text(own)):
            return doi
    return None


def _with_abstract(text: str, parts: list[Element]) -> tuple[str, tuple[Section, ...]]:
    sections = []
    for part in parts:
        body = markup.text(part)
        text = join(text, body)
        label = part.get("Label", "").strip().upper()
        if body and label not in ("", "UNLABELLED"):
            sections.append(Section(label, len(text) - len(body), len(text)))
    return text, tuple(sections)


def _heading(descriptor: Element) -> Heading:
    return _known_heading(descriptor.text or "", descriptor.get("UI"))


@lru_cache(maxsize=1 << 15)  # Room for all of MeSH's descriptors.
def _known_heading(name: str, code: str | None) -> Heading:
    return Heading(" ".join(name.split()), f"MESH:{code}" if code else None)
