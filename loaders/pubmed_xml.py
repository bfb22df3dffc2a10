"""PubMed XML: efetch replies, baseline and update files, articles and books."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import IO

from lxml.etree import _Element as Element

from kg.records import Document, Heading, Section
from loaders import markup
from loaders.records import Deletion, Record, Skipped, checked, is_retracted, join, year_in

_DELETIONS = ("DeleteCitation", "DeleteDocument")
# These hold most of a record's bytes.
_UNREAD = "AuthorList ReferenceList History GrantList ChemicalList KeywordList".split()


def read(stream: IO[bytes], name: str) -> Iterator[Record]:
    tags = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", *_DELETIONS)
    for element in markup.records(stream, *tags, unread=_UNREAD):
        if element.tag in _DELETIONS:
            yield from (Deletion(f"PMID:{markup.text(pmid)}") for pmid in element.iterfind("PMID"))
        else:
            yield _document(element, f"{name}, line {element.sourceline}")


def _document(record: Element, source: str) -> Document | Skipped:
    # Children are looked up by tag, as a path for each field would take longer than the parsing.
    whole = next(record.iter("MedlineCitation", "BookDocument"), record)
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
    parts = _all(article.get("Abstract"), "AbstractText")
    if not parts and "OtherAbstract" in citation:
        parts = whole.findall("OtherAbstract[@Language='eng'][1]/AbstractText")
    text, sections = _with_abstract(title, parts)
    publication_types = tuple(
        map(markup.text, article.get("PublicationTypeList", main).iter("PublicationType"))
    )
    comments = _all(citation.get("CommentsCorrectionsList"), "CommentsCorrections")
    document = Document(
        id=f"PMID:{pmid}",
        text=text,
        title=title,
        year=_year(main),
        doi=_doi(record, main),
        journal=next(map(markup.text, _all(article.get("Journal"), "Title")), "") or None,
        publication_types=publication_types,
        retracted=is_retracted(publication_types)
        or any(comment.get("RefType") == "RetractionIn" for comment in comments),
        sections=sections,
        headings=tuple(map(_heading, _all(citation.get("MeshHeadingList"), "DescriptorName"))),
    )
    return checked(document, f"{source} ({document.id})")


def _children(element: Element) -> dict[str, Element]:
    return {child.tag: child for child in element}


def _all(element: Element | None, tag: str) -> list[Element]:
    return [] if element is None else list(element.iter(tag))


def _year(article: Element) -> int | None:
    for date in article.iter("PubDate", "ArticleDate"):
        for part in date.iterchildren("Year", "MedlineDate"):
            return year_in(part.text or "")
    return None


def _doi(record: Element, article: Element) -> str | None:
    # The lists of the papers that it cites lie deeper.
    lists = (found for part in record for found in part.iterchildren("ArticleIdList"))
    for own in chain(chain.from_iterable(lists), article.iterchildren("ELocationID")):
        if "doi" in (own.get("IdType"), own.get("EIdType")) and (doi := markup.text(own)):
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
