"""RIS, and the tagged text of Web of Science, which is its close relative."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import rispy

from kg.records import Document
from loaders.papers import paper
from loaders.records import Skipped

_TAGS = "TY PT TI T1 ST AB N2 PY Y1 DA DO DI JF T2 JO JA SO DT M3 UT PM AN ID DB DP C2 C3 C5 N1 UR"
_PMID = re.compile(
    r"(?:^PMID:? *|\bPUBMED |pubmed\.ncbi\.nlm\.nih\.gov/|nih\.gov/pubmed/)(\d+)\b", re.MULTILINE
)
# Where each database puts a bare PubMed id. In another's export, those tags hold other numbers.
_PMID_TAGS = {"embase": "C5", "scopus": "C2", "pubmed": "AN", "medline": "AN ID", "nlm": "AN"}
# A word processor may have changed the spaces and the dash.
_SPOILT_TAG = re.compile(r"^([A-Z][A-Z0-9])[ \xa0]{2}[-–](?:[ \xa0]|(?!\S))")

_Fields = defaultdict[str, list[str]]


def read(lines: Iterable[str], name: str, *, wos: bool = False) -> Iterator[Document | Skipped]:
    tags = _TAGS.split()
    parser = (rispy.WokParser if wos else rispy.RisParser)(
        mapping={tag: tag for tag in tags},
        list_tags=tags[2:],
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    # rispy is given a record at a time: it would hold them all, and drop an unfinished one.
    record: list[str] = []
    first = 0
    for number, line in enumerate(lines, 1):
        line = _SPOILT_TAG.sub(r"\1  - ", line)
        tag, _ = parser.parse_line(line)
        if tag == parser.START_TAG:
            if record:
                yield Skipped(f"{name}, line {first}", "has no ER line to end it")
            record, first = [line], number
        elif record:
            record.append(line)
            if tag == parser.END_TAG:
                (fields,) = parser.parse_lines(iter(record))
                yield _document(defaultdict(list, fields), f"{name}, line {first}")
                record = []
    if record:
        raise ValueError(f"it is cut short, as the record at line {first} has no ER line")


def _document(fields: _Fields, source: str) -> Document | Skipped:
    def first(*tags: str) -> str:
        """The first of these tags that has a value, with all its lines."""
        return next((" ".join(fields[tag]) for tag in tags if any(fields[tag])), "")

    return paper(
        source,
        title=first("TI", "T1", "ST"),
        abstract=first("AB", "N2"),
        pmid=first("PM") or _pmid(fields),
        doi=first("DO", "DI"),
        other_id=first("UT"),
        date=first("PY", "Y1", "DA"),
        journal=first("JF", "T2", "JO", "JA", "SO"),
        kind=first("DT", "M3"),
    )


def _pmid(fields: _Fields) -> str:
    database = " ".join(fields["DB"][:1] + fields["DP"]).lower()
    tags = next((tags for word, tags in _PMID_TAGS.items() if word in database), "")
    for tag in tags.split():
        if fields[tag] and fields[tag][0].isdecimal():
            return fields[tag][0]
    notes = "\n".join(value for tag in ("AN", "C3", "UR", "N1") for value in fields[tag])
    return match[1] if (match := _PMID.search(notes)) else ""
