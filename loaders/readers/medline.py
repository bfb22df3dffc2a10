"""MEDLINE text, which PubMed saves as its "PubMed" format and as .nbib."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from kg.records import Document
from loaders.records import (
    Skipped,
    checked,
    heading,
    inline_sections,
    is_retracted,
    join,
    one_line,
    year_in,
)

# A word processor may have changed the spaces and the dash.
_FIELD = re.compile(r"(?=[A-Z0-9\s]{4}[-–])([A-Z][A-Z0-9]+)\s*[-–](?:\s|$)(.*)")

# A tag's values, each as the lines that it is wrapped over.
_Fields = dict[str, list[list[str]]]


def read(lines: Iterable[str], name: str) -> Iterator[Document | Skipped]:
    for line, wrapped in _records(lines):
        fields = {
            tag: [one_line(" ".join(value)) for value in values] for tag, values in wrapped.items()
        }
        yield _document(defaultdict(list, fields), f"{name}, line {line}")


def _records(lines: Iterable[str]) -> Iterator[tuple[int, _Fields]]:
    fields: _Fields = {}
    value: list[str] = []
    first, after_blank = 0, False
    for number, line in enumerate(lines, 1):
        line = line.rstrip()
        if match := _FIELD.match(line):
            tag = match[1]
            # Joined exports may have no blank line between them.
            if fields and (after_blank or (tag == "PMID" and tag in fields)):
                yield first, fields
                fields = {}
            if not fields:
                first = number
            fields.setdefault(tag, []).append(value := [match[2]])
        elif line[:1].isspace() or not after_blank:
            value.append(line)
        after_blank = not line
    if fields:
        yield first, fields


def _document(fields: dict[str, list[str]], source: str) -> Document | Skipped:
    def first(*tags: str) -> str:
        return next((value for tag in tags for value in fields[tag] if value), "")

    if not first("PMID").isdecimal():
        return Skipped(source, "has no PMID")
    title = first("TI", "BTI", "TT")
    abstract = first("AB") or (first("OAB") if first("OABL") == "eng" else "")
    text = join(title, abstract)
    dois = (value for value in fields["AID"] + fields["LID"] if value.endswith(" [doi]"))
    document = Document(
        id=f"PMID:{first('PMID')}",
        text=text,
        title=title,
        year=year_in(first("DP", "DEP")),
        doi=next(dois, "").removesuffix(" [doi]") or None,
        journal=first("JT", "TA") or None,
        publication_types=tuple(fields["PT"]),
        retracted=is_retracted(fields["PT"]) or bool(fields["RIN"]),
        sections=inline_sections(text, abstract),
        headings=tuple(map(heading, fields["MH"])),
    )
    return checked(document, f"{source} ({document.id})")
