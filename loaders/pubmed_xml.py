"""PubMed XML: efetch replies, baseline and update files, articles and books."""

from collections.abc import Iterator
from typing import IO

from lxml import etree
from lxml.etree import _Element as Element

from kg.records import Document, Heading, Section
from loaders.records import Deletion, Record, Skipped, checked, is_retracted, join, year_in

_DELETIONS = ("DeleteCitation", "DeleteDocument")
_DATES = (
    "Journal/JournalIssue/PubDate/Year",
    "Journal/JournalIssue/PubDate/MedlineDate",
    "Book/PubDate/Year",
    "Book/PubDate/MedlineDate",
    "ArticleDate/Year",
)
_MATH = "{http://www.w3.org/1998/Math/MathML}math"


def read(stream: IO[bytes], name: str) -> Iterator[Record]:
    tags = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", *_DELETIONS)
    for _, element in etree.iterparse(
        stream,
        tag=tags,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    ):
        parent = element.getparent()
        if parent is not None and parent.tag == "PubmedArticle":
            continue  # Its ids follow the citation, so the article is read at its own end.
        if element.tag in _DELETIONS:
            yield from (Deletion(f"PMID:{_text(pmid)}") for pmid in element.iterfind("PMID"))
        else:
            yield _document(element, f"{name}, line {element.sourceline}")
        element.clear()
        while parent is not None and element.getprevious() is not None:
            del parent[0]


def _document(record: Element, source: str) -> Document | Skipped:
    citation = next(record.iter("MedlineCitation", "BookDocument"), record)
    pmid = _first(citation, "PMID")
    if not pmid.isdecimal():
        return Skipped(source, "has no PMID")
    # A book holds directly what a citation holds in its Article.
    article = next(citation.iterchildren("Article"), citation)
    title = _first(article, "ArticleTitle", "Book/BookTitle", "VernacularTitle")
    parts = article.findall("Abstract/AbstractText") or citation.findall(
        "OtherAbstract[@Language='eng'][1]/AbstractText"
    )
    text, sections = _with_abstract(title, parts)
    kinds = article.findall("PublicationTypeList/*") or article.findall("PublicationType")
    publication_types = tuple(map(_text, kinds))
    retraction = citation.find("CommentsCorrectionsList/*[@RefType='RetractionIn']")
    document = Document(
        id=f"PMID:{pmid}",
        text=text,
        title=title,
        year=year_in(_first(article, *_DATES)),
        doi=_first(record, "*/ArticleIdList/ArticleId[@IdType='doi']")
        or _first(article, "ELocationID[@EIdType='doi']")
        or None,
        journal=_first(article, "Journal/Title") or None,
        publication_types=publication_types,
        retracted=is_retracted(publication_types) or retraction is not None,
        sections=sections,
        headings=tuple(map(_heading, citation.iterfind("MeshHeadingList/*/DescriptorName"))),
    )
    return checked(document, f"{source} ({document.id})")


def _with_abstract(text: str, parts: list[Element]) -> tuple[str, tuple[Section, ...]]:
    sections = []
    for part in parts:
        body = _text(part)
        text = join(text, body)
        label = part.get("Label", "").strip().upper()
        if body and label not in ("", "UNLABELLED"):
            sections.append(Section(label, len(text) - len(body), len(text)))
    return text, tuple(sections)


def _heading(descriptor: Element) -> Heading:
    code = descriptor.get("UI")
    return Heading(_text(descriptor), f"MESH:{code}" if code else None)


def _first(element: Element, *paths: str) -> str:
    """The text at the first of these paths that has any."""
    return next((text for p in paths for e in element.iterfind(p) if (text := _text(e))), "")


def _text(element: Element) -> str:
    """All the text inside an element, through inline tags, on one line."""
    if len(element) == 0:
        return " ".join((element.text or "").split())
    for formula in list(element.iter(_MATH)):
        # White space in MathML is only the file's layout: Cu, 2 and O are Cu2O.
        etree.strip_elements(formula, "{*}annotation", "{*}annotation-xml")
        compact = "".join(piece.strip() for piece in formula.itertext())
        formula.clear(keep_tail=True)
        formula.text = compact
    return " ".join("".join(element.itertext()).split())
