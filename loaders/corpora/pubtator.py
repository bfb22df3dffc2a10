"""PubTator: a title line, an abstract line, then a line per mention or document-level relation."""

from collections.abc import Iterator
from pathlib import Path

from loaders.corpora.labelled import Labelled, Link, Mark
from loaders.opening import opened
from loaders.readers.pubtator import PASSAGE


def read_pubtator(path: Path) -> Iterator[Labelled]:
    record = None
    with opened(path) as file:
        for line in (line.rstrip("\r\n") for line in file.lines()):
            if passage := PASSAGE.match(line):
                identifier, part, text = passage.groups()
                if part == "t":
                    if record:
                        yield record
                    record = Labelled(identifier, text, title=text)
                elif record and text:
                    record.text += " " + text
            elif record and line.strip():
                _add_annotation(record, line.split("\t")[1:])
    if record:
        yield record


def _add_annotation(record: Labelled, fields: list[str]) -> None:
    if fields[0].isdigit():
        start, end, _, label, *rest = fields
        concept = rest[0] if rest and rest[0] not in ("", "-", "-1") else None
        record.marks[f"T{len(record.marks) + 1}"] = Mark(int(start), int(end), label, concept)
    else:
        label, subject, object_, *_ = fields
        record.facts.append(Link(subject, label, object_))
