"""What a reader yields, and the rules that all formats share for making a `Document`."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import chain
from typing import NamedTuple

from extract.pipeline import MOST_CHARACTERS
from kg.records import Document, Heading, Section


class Deletion(NamedTuple):
    """An order, in a PubMed update file, to take a document out."""

    id: str


class Skipped(NamedTuple):
    """A record that could not be used. `source` names the file and line, or the document."""

    source: str
    reason: str


Record = Document | Deletion | Skipped

# The most characters in a line or cell, or bytes in an XML record.
MOST_IN_RECORD = 50_000_000
_MOST_IN_ID = 1000
NOT_UTF8 = "is not valid UTF-8; save the file as UTF-8"

_YEAR = re.compile(r"(?<!\d)(1[5-9]|2[01])\d\d(?=\d{4}\b|(?!\d))")
_SINCE_1970 = re.compile(r"1\d{9}(\d{3}|[.,]\d+)?")  # In seconds or milliseconds.
_LABEL = re.compile(r"(?:^|(?<=[.!?)]\s))([A-Z][A-Za-z ,&/'-]{2,40}):\s")
_LABEL_WORD = re.compile(
    r"(aim|background|case|conclusion|context|criteria|design|discussion|finding|funding|goal"
    r"|hypothesis|implication|importance|interpretation|intervention|introduction|limitation"
    r"|material|measure|measurement|method|methodology|objective|outcome|participant|patient"
    r"|purpose|rationale|registration|relevance|result|setting|significance|subject|summary"
    r"|analysis|and|data|main|study)s?",
    re.IGNORECASE,
)


def year_in(date: str) -> int | None:
    """The first year in a date, however it is spelled: `1998 Dec-1999 Jan`, `31/12/1998`."""
    if _SINCE_1970.fullmatch(date):
        return datetime.fromtimestamp(int(date[:10]), UTC).year
    return int(match[0]) if (match := _YEAR.search(date)) else None


def text_id(text: str) -> str:
    """The id of a document that brings none. Only equal texts share one."""
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8)
    return f"TEXT:{digest.hexdigest()}"


def is_retracted(publication_types: Iterable[str]) -> bool:
    return any(kind.casefold() == "retracted publication" for kind in publication_types)


def heading(entry: str) -> Heading:
    """The descriptor in a MeSH entry as PubMed prints it: `*Aspirin/pharmacology`."""
    return Heading(entry.split("/")[0].strip("* "))


def one_line(text: str) -> str:
    # Most texts are tidy already, and splitting an abstract into words takes long.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def join(title: str, abstract: str) -> str:
    return f"{title} {abstract}" if title and abstract else title or abstract


def inline_sections(text: str, abstract: str) -> tuple[Section, ...]:
    """The parts of an abstract that spells its labels out (`RESULTS: ...`) and ends `text`."""
    offset = len(text) - len(abstract)
    labels = [match for match in _LABEL.finditer(abstract) if _is_label(match[1])]
    bounds = [*(offset + label.start() for label in labels), len(text)]
    return tuple(
        Section(label[1].strip().upper(), *bounds[n : n + 2]) for n, label in enumerate(labels)
    )


def _is_label(phrase: str) -> bool:
    # Capitals are evidence enough for `CLINICAL IMPLICATIONS:`, but `Our results show:` is prose.
    known = map(_LABEL_WORD.fullmatch, re.findall(r"\w+", phrase))
    return any(known) if phrase.isupper() else all(known)


def checked(document: Document, source: str) -> Document | Skipped:
    """The document, or the reason why no graph could store it."""
    d = document
    facts = d.title, d.layer, d.doi, d.journal, d.phase, d.status, *d.publication_types
    lists = *d.conditions, *d.interventions, *d.exclusions, *chain.from_iterable(d.headings)
    labels = *(s.label for s in d.sections), *(e.concept for e in d.entities or ())
    fields = "".join(filter(None, chain(facts, lists, labels)))
    if len(d.id) > _MOST_IN_ID:
        return Skipped(source, f"has an id of more than {_MOST_IN_ID:,} characters")
    if len(d.text) > MOST_CHARACTERS:
        return Skipped(source, f"has more than {MOST_CHARACTERS:,} characters; split it")
    if len(fields) > MOST_CHARACTERS:
        return Skipped(source, f"has more than {MOST_CHARACTERS:,} characters beside its text")
    return document if is_utf8(f"{d.id}{d.text}{fields}") else Skipped(source, NOT_UTF8)


def is_utf8(text: str) -> bool:
    """Whether the text is free of the marks that stand for undecodable bytes."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
