"""JATS, the full text of PubMed Central: title, abstract, and the body's paragraphs by section."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from lxml import etree
from lxml.etree import _Element as Element

from kg.records import Document
from loaders import markup
from loaders.papers import paper
from loaders.records import Skipped, year_in

_NOT_PROSE = (
    "ref-list ack fn fn-group table-wrap fig supplementary-material disp-formula tex-math".split()
)
# Stands in for a citation until the brackets and commas around it are gone. XML has no use for it.
_CITED = "\ufdd0"
_RUN = rf"{_CITED}(?:[ ,;–-]*{_CITED})*"
_CITATIONS = re.compile(rf" ?(?:[(\[] ?{_RUN} ?[)\]]|{_RUN})")


def read(stream: IO[bytes], name: str) -> Iterator[Document | Skipped]:
    for article in markup.records(stream, "article"):
        yield _document(article, f"{name}, line {article.sourceline}")


def _document(article: Element, source: str) -> Document | Skipped:
    def meta(*paths: str) -> str:
        return markup.first(article, *(f"front/article-meta/{path}" for path in paths))

    def identifier(*kinds: str) -> str:
        return meta(*(f"article-id[@pub-id-type='{kind}']" for kind in kinds))

    etree.strip_elements(article, *_NOT_PROSE, with_tail=False)
    # A citation's number would run into the word before it: BRCA1 and 12 are not BRCA112.
    for citation in article.xpath(".//xref[@ref-type='bibr' or @ref-type='fn']"):
        citation.clear(keep_tail=True)
        citation.text = _CITED
    for block in article.iter("p", "title", "break"):
        block.text, block.tail = f" {block.text or ''}", f" {block.tail or ''}"
    # An abstract with a type is usually a teaser or a summary for lay readers.
    abstracts = article.findall("front/article-meta/abstract")
    abstract = min(abstracts, key=lambda a: "abstract-type" in a.attrib, default=None)
    parts = list(_paragraphs(abstract))
    years = map(year_in, article.xpath("front/article-meta/pub-date/year/text()"))
    pmc = identifier("pmc", "pmcid").removeprefix("PMC")
    document = paper(
        source,
        title=_uncited(meta("title-group/article-title")),
        abstract=" ".join(_labelled(parts)),
        body=_paragraphs(article.find("body")),
        pmid=identifier("pmid"),
        doi=identifier("doi"),
        other_id=pmc and f"PMC:{pmc}",
        date=str(min(filter(None, years), default="")),
        journal=markup.first(article, "front/journal-meta//journal-title"),
    )
    retraction = "front/article-meta/related-article[@related-article-type='retraction-forward']"
    if isinstance(document, Document) and article.find(retraction) is not None:
        return replace(document, retracted=True)
    return document


def _paragraphs(part: Element | None) -> Iterator[tuple[str, str]]:
    """Each paragraph, after the title of the outermost section that holds it."""
    for child in () if part is None else part:
        label = markup.first(child, "title").rstrip(".:") if child.tag == "sec" else ""
        for paragraph in child.xpath("descendant-or-self::p[not(ancestor::p)]"):
            yield _uncited(label), _uncited(markup.text(paragraph))


def _uncited(text: str) -> str:
    return _CITATIONS.sub("", text)


def _labelled(paragraphs: list[tuple[str, str]]) -> Iterator[str]:
    """An abstract's paragraphs with their labels spelled out, as MEDLINE has them."""
    previous = ""
    for label, text in paragraphs:
        yield f"{label.upper()}: {text}" if label not in ("", previous) else text
        previous = label
