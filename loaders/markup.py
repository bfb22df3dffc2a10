"""What the readers of XML share."""

from collections.abc import Iterator
from typing import IO

from lxml import etree
from lxml.etree import _Element as Element

_MATH = "{http://www.w3.org/1998/Math/MathML}math"


def records(stream: IO[bytes], *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags, each freed after use. No entity is expanded."""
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
        if parent is not None and parent.tag in tags:
            continue
        yield element
        element.clear()
        while parent is not None and element.getprevious() is not None:
            del parent[0]


def first(element: Element, *paths: str) -> str:
    """The text at the first of these paths that has any."""
    return next((found for p in paths for e in element.iterfind(p) if (found := text(e))), "")


def text(element: Element) -> str:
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
