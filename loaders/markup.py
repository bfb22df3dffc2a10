"""What the readers of XML share."""

import re
from collections.abc import Iterable, Iterator
from typing import IO

from lxml import etree
from lxml.etree import _Element as Element

from loaders.records import MOST_IN_RECORD, one_line

_CHUNK = 1 << 18
_TOO_MUCH = "has a field of more than 10,000,000 bytes, or tags nested more than 256 deep"
# In a comment or CDATA, a tag is not one. Their rarest character is the quickest to look for.
_NO_MARKUP = re.compile(rb"!(?<=<!)[-\[]")
_MATH = "{http://www.w3.org/1998/Math/MathML}math"


def records(stream: IO[bytes], *tags: str, unread: Iterable[str] = ()) -> Iterator[Element]:
    """The outermost elements with these tags, each freed after use. No entity is expanded.

    Elements named in `unread` may come empty, which saves the time of parsing them.
    """
    parser = etree.XMLPullParser(
        tag=tags,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    openings = re.compile(f"<({'|'.join(unread)})(?: [^<>/]*)?>".encode())
    waiting, chunk = 0, b" "
    while chunk:
        chunk = stream.read(_CHUNK)
        if (waiting := waiting + len(chunk)) > MOST_IN_RECORD:
            raise ValueError(f"a record is larger than {MOST_IN_RECORD:,} bytes")
        try:
            if chunk:
                parser.feed(_emptied(chunk, openings) if unread else chunk)
            else:
                parser.close()
        except etree.XMLSyntaxError as error:
            if "XML_PARSE_HUGE" in error.msg:
                raise ValueError(f"line {error.lineno} {_TOO_MUCH}") from error
            raise
        for _, element in parser.read_events():
            parent = element.getparent()
            if parent is not None and parent.tag in tags:
                continue
            yield element
            waiting = 0
            element.clear()
            while parent is not None and element.getprevious() is not None:
                del parent[0]


def _emptied(chunk: bytes, openings: re.Pattern[bytes]) -> bytes:
    """The chunk without the content of such elements as lie whole in it. Line numbers hold."""
    if _NO_MARKUP.search(chunk):
        return chunk
    pieces: list[bytes] = []
    kept = at = 0
    while opening := openings.search(chunk, at):
        at = opening.end()
        # Where its name comes next, it ends, unless another of its kind lies inside it.
        end = chunk.find(opening[1], at) - 2
        if end >= at and chunk.startswith(b"</%b>" % opening[1], end):
            pieces += chunk[kept:at], b"\n" * chunk.count(b"\n", at, end)
            kept = at = end
    return b"".join([*pieces, chunk[kept:]])


def first(element: Element, *paths: str) -> str:
    """The text at the first of these paths that has any."""
    return next((found for p in paths for e in element.iterfind(p) if (found := text(e))), "")


def text(element: Element | None) -> str:
    """All the text inside an element, through inline tags, on one line."""
    if element is None:
        return ""
    if len(element) == 0:
        return one_line(element.text or "")
    for formula in list(element.iter(_MATH)):
        # White space in MathML is only the file's layout: Cu, 2 and O are Cu2O.
        etree.strip_elements(formula, "{*}annotation", "{*}annotation-xml")
        compact = "".join(piece.strip() for piece in formula.itertext())
        formula.clear(keep_tail=True)
        formula.text = compact
    return one_line("".join(element.itertext()))
