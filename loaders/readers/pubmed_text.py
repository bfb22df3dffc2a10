"""PubMed's "Abstract (text)" export: untagged blocks between blank lines, up to a PMID."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from kg.records import Document
from loaders.papers import paper
from loaders.records import Skipped, one_line

_NUMBER = re.compile(r"\d+\.(?: |$)")
_PMID = re.compile(r"^PMID: (\d+)", re.MULTILINE)
_DOI = re.compile(r"^DOI: (\S+)", re.MULTILINE)
_DATED = re.compile(r"(.*?)\. ((?:1[5-9]|2[01])\d\d)\b")
_AUTHOR = re.compile(r"[^,.]{1,40} [A-Z]{1,4}(?: Jr| Sr| \d\w\w)?(?:\(#\)|\(\d+\))*[,.;]")
_RETRACTED = re.compile(r"RETRACTED ARTICLE|Retraction in\b")
# Beside the authors, the blocks that are no abstract. Links to other papers are indented.
_ASIDE = re.compile(
    r"\[Article in |Author information:|Collaborators:|Publisher:|In: |RETRACTED ARTICLE"
    r"|[A-Z][A-Za-z ]{5,40} (?:in|on|of|for|from)\n +\S|(?:\w+ )?Copyright\b|.{0,20}©"
)
_LABELLED = re.compile(r"[A-Z][A-Z ,/&-]{2,40}: ")


def read(lines: Iterable[str], name: str) -> Iterator[Document | Skipped]:
    record: list[str] = []
    first = 0
    stripped = enumerate(map(str.rstrip, lines), 1)
    for filled, group in groupby(stripped, key=lambda line: bool(line[1])):
        numbers, texts = zip(*group, strict=True)
        block = "\n".join(texts)
        # Between a PMID and the next number stands only a statement of interests.
        if not filled or not (record or _NUMBER.match(block)):
            continue
        first = first if record else numbers[0]
        record.append(block)
        if _PMID.search(block):
            yield _document(record, f"{name}, line {first}")
            record = []
    if record:
        raise ValueError(f"it is cut short, as the record at line {first} has no PMID")


def _document(record: list[str], source: str) -> Document | Skipped:
    *blocks, ids = record[0].partition(".")[2].strip(), *record[1:]
    main = [one_line(block) for block in blocks if block and not _ASIDE.match(block)]
    # A book's chapter opens with its title, and names the book and its date further down.
    book = next((one_line(block) for block in blocks if block.startswith("In: ")), "")
    citation = "" if book or not main else main.pop(0)
    title = main.pop(0) if main else ""
    # Next come the authors, if it has any. A group's name is short, and no abstract is.
    if main and (_AUTHOR.match(main[0]) or len(main[0]) < 200):
        del main[0]
    dated, pmid, doi = _DATED.match(citation), _PMID.search(ids), _DOI.search(ids)
    return paper(
        source,
        title=title,
        abstract=" ".join([*main[:1], *filter(_LABELLED.match, main[1:])]),
        pmid=pmid[1] if pmid else "",
        doi=doi[1] if doi else citation,
        date=dated[2] if dated else book or citation,
        journal=dated[1] if dated else "",
        kind="retracted" if any(map(_RETRACTED.match, blocks)) else "",
    )
