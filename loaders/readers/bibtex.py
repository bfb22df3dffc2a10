"""BibTeX, from Scopus, Web of Science or a reference manager."""

import logging
import re
from collections.abc import Iterator

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from kg.records import Document
from loaders.papers import paper
from loaders.records import Skipped

_LATEX = LatexNodes2Text()
# Exports leave these bare, and LaTeX would take the rest of "95% CI" for a comment.
_BARE = re.compile(r"(?<!\\)([%&#])")

# A broken entry is reported once, as skipped.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)


def read(text: str, name: str) -> Iterator[Document | Skipped]:
    for block in parse_string(text).blocks:
        source = f"{name}, line {(block.start_line or 0) + 1}"
        if isinstance(block, Entry):
            yield _document(block, source)
        elif isinstance(block, ParsingFailedBlock):
            # A repeated key or field does no harm here, and Scopus repeats keys.
            entry = block.ignore_error_block
            if isinstance(entry, Entry):
                yield _document(entry, source)
            else:
                yield Skipped(source, "is not valid BibTeX")


def _document(entry: Entry, source: str) -> Document | Skipped:
    fields = {field.key.lower().replace("_", "-"): str(field.value) for field in entry.fields}

    def first(*keys: str) -> str:
        value = next((fields[key] for key in keys if fields.get(key)), "")
        # The values of a repeated entry keep their delimiters.
        return value[1:-1] if re.fullmatch(r'"[^"]*"|\{[^{}]*\}', value) else value

    def identifier(*keys: str) -> str:
        return re.sub(r"[\\{}]", "", first(*keys))

    from_pubmed = identifier("eprinttype").lower() in ("pubmed", "pmid")
    return paper(
        source,
        title=_plain(first("title")),
        abstract=_plain(first("abstract")),
        pmid=identifier("eprint") if from_pubmed else identifier("pmid", "pubmed-id"),
        doi=identifier("doi"),
        other_id=identifier("unique-id").replace("ISI:", "WOS:"),
        date=first("year", "date"),
        journal=_plain(first("journal", "journaltitle", "booktitle")),
        kind=first("type", "document-type"),
    )


def _plain(value: str) -> str:
    if not re.search(r"[\\{]|\$[_^]", value):
        return value
    return str(_LATEX.latex_to_text(_BARE.sub(r"\\\1", value)))
