"""BioC, as XML or JSON. A build reads only the text, and makes its own annotations."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

from lxml.etree import _Element as Element

from kg.records import Document
from loaders import markup
from loaders.papers import paper
from loaders.records import Skipped

_NOT_PROSE = {"REF", "ACK_FUND", "AUTH_CONT", "COMP_INT", "ABBR", "SUPPL", "TABLE", "FIG"}

# A passage's infons and its text.
_Passage = tuple[dict[str, Any], str]


def read_xml(stream: IO[bytes], name: str) -> Iterator[Document | Skipped]:
    for document in markup.records(stream, "document"):
        yield from_xml(document, f"{name}, line {document.sourceline}")


def from_xml(document: Element, source: str) -> Document | Skipped:
    passages = [
        (infons(passage), " ".join(map(markup.text, passage.xpath("text|sentence/text"))))
        for passage in document.iterfind("passage")
    ]
    return _document(markup.first(document, "id"), infons(document), passages, source)


def infons(element: Element) -> dict[str, Any]:
    return {infon.get("key"): markup.text(infon) for infon in element.iterfind("infon")}


def read_json(values: Iterable[Any], name: str) -> Iterator[Document | Skipped]:
    for number, document in enumerate(documents_in(values), 1):
        yield from_json(document, f"{name}, document {number}")


def from_json(document: Any, source: str) -> Document | Skipped:
    try:
        passages = [(p.get("infons") or {}, _text(p)) for p in document["passages"]]
        facts = {**document, **(document.get("infons") or {})}
        return _document(str(document.get("id") or ""), facts, passages, source)
    except (AttributeError, KeyError, TypeError):
        return Skipped(source, "is not laid out as a BioC document")


def documents_in(values: Iterable[Any]) -> Iterator[Any]:
    """A value is a document, a collection, a reply of PubTator3, or a list of those."""
    for value in values:
        if isinstance(value, dict):
            value = value.get("PubTator3", value.get("documents", value))
        yield from documents_in(value) if isinstance(value, list) else [value]


def _text(passage: dict[str, Any]) -> str:
    return passage.get("text") or " ".join(s["text"] for s in passage.get("sentences") or ())


def _document(
    own_id: str, facts: dict[str, Any], passages: list[_Passage], source: str
) -> Document | Skipped:
    front = passages[0][0] if passages else {}
    about = {key: str(value) for key, value in (facts | front).items() if value}
    title, abstract, body = "", [], []
    for number, (labels, text) in enumerate(passages):
        kind, section = (str(labels.get(key) or "").upper() for key in ("type", "section_type"))
        if number == 0 and kind in ("TITLE", "FRONT"):
            title = text
        elif "TITLE" in kind or {kind, section} & _NOT_PROSE:
            continue
        elif "ABSTRACT" in (kind, section) or not (section or kind == "PARAGRAPH"):
            abstract.append(text)
        else:
            body.append((section, text))
    # An abstract's id is its PubMed id. A full text opens with "front", and has PMC's number.
    opening = about.get("type", "").lower()
    pmid = about.get("article-id_pmid") or about.get("pmid")
    pmc = about.get("article-id_pmc", "").removeprefix("PMC")
    return paper(
        source,
        title=title,
        abstract=" ".join(abstract),
        body=body,
        pmid=pmid or (own_id if opening == "title" else ""),
        doi=about.get("article-id_doi") or about.get("journal", ""),
        other_id=f"PMC:{pmc}" if pmc else own_id,
        date=about.get("year", ""),
        journal=about.get("journal", "").split(";")[0].split(". ")[0],
    )
