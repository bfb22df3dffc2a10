"""PubMed XML: efetch replies, baseline and update files, articles and books."""

from collections.abc import Iterator
from typing import IO

from lxml.etree import _Element as Element

from kg.records import Document, Heading, Section
from loaders import markup
from loaders.records import Deletion, Record, Skipped, checked, is_retracted, join, year_in

_DELETIONS = ("DeleteCitation", "DeleteDocument")
_DATES = (
    "Journal/JournalIssue/PubDate/Year",
    "Journal/JournalIssue/PubDate/MedlineDate",
    "Book/PubDate/Year",
    "Book/PubDate/MedlineDate",
    "ArticleDate/Year",
)


def read(stream: IO[bytes], name: str) -> Iterator[Record]:
    tags = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", *_DELETIONS)
    for element in markup.records(stream, *tags):
        if element.tag in _DELETIONS:
            yield from (Deletion(f"PMID:{markup.text(pmid)}") for pmid in element.iterfind("PMID"))
        else:
            yield _document(element, f"{name}, line {element.sourceline}")


def _document(record: Element, source: str) -> Document | Skipped:
    citation = next(record.iter("MedlineCitation", "BookDocument"), record)
    pmid = markup.first(citation, "PMID")
    if not pmid.isdecimal():
        return Skipped(source, "has no PMID")
    # A book holds directly what a citation holds in its Article.
    article = next(citation.iterchildren("Article"), citation)
    title = markup.first(article, "ArticleTitle", "Book/BookTitle", "VernacularTitle")
    parts = article.findall("Abstract/AbstractText") or citation.findall(
        "OtherAbstract[@Language='eng'][1]/AbstractText"
    )
    text, sections = _with_abstract(title, parts)
    kinds = article.findall("PublicationTypeList/*") or article.findall("PublicationType")
    publication_types = tuple(map(markup.text, kinds))
    retraction = citation.find("CommentsCorrectionsList/*[@RefType='RetractionIn']")
    document = Document(
        id=f"PMID:{pmid}",
        text=text,
        title=title,
        year=year_in(markup.first(article, *_DATES)),
        doi=markup.first(record, "*/ArticleIdList/ArticleId[@IdType='doi']")
        or markup.first(article, "ELocationID[@EIdType='doi']")
        or None,
        journal=markup.first(article, "Journal/Title") or None,
        publication_types=publication_types,
        retracted=is_retracted(publication_types) or retraction is not None,
        sections=sections,
        headings=tuple(map(_heading, citation.iterfind("MeshHeadingList/*/DescriptorName"))),
    )
    return checked(document, f"{source} ({document.id})")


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
    code = descriptor.get("UI")
    return Heading(markup.text(descriptor), f"MESH:{code}" if code else None)
