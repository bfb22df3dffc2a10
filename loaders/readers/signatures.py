"""Which format a file has, told from how it begins."""

import re
from enum import Enum, auto


class Format(Enum):
    BIBTEX = auto()
    BIOC_JSON = auto()
    BIOC_XML = auto()
    JATS = auto()
    JSON = auto()
    JSONL = auto()
    MEDLINE = auto()
    PDF = auto()
    PUBMED_TEXT = auto()
    PUBMED_XML = auto()
    PUBTATOR = auto()
    RIS = auto()
    TEXT = auto()
    TRIALS_JSON = auto()
    TRIALS_XML = auto()
    TWEETS = auto()
    WOS = auto()
    ZIP = auto()


# The first match decides. A string names what has no reader, and must not pass for plain text.
_SIGNATURES: tuple[tuple[str, Format | str], ...] = (
    (r"\A%PDF-", Format.PDF),
    (r"\APK\x03\x04", Format.ZIP),
    (r"\A\ufffd+\x11\u0871\x1a", "an old Excel or Word file; save it as xlsx or PDF"),
    (r"\A(?=<)(?s:.*?)<(Pubmed(Book)?Article|MedlineCitation|DeleteCitation)", Format.PUBMED_XML),
    (r"\A(?=<)(?s:.*?)<clinical_study[\s>]", Format.TRIALS_XML),
    (r"\A(?=<)(?=(?s:.*?)<article[\s>])(?s:.*?)<front[\s>]", Format.JATS),
    (r"\A(?=<)(?=(?s:.*?)<collection[\s>])(?s:.*?)<passage>", Format.BIOC_XML),
    (r'\A[\[{](?s:.*?)"protocolSection"\s*:\s*\{', Format.TRIALS_JSON),
    (r'\A[\[{](?=(?s:.*?)"infons"\s*:)(?s:.*?)"passages"\s*:\s*\[', Format.BIOC_JSON),
    (r'\A(\[\s*[{\]](?!.*(?<=\])\n\s*\{)|\{\s*\n\s*")', Format.JSON),
    (r"\Awindow\.YTD\.\w+\.\w+ *=", Format.TWEETS),
    # The first few lines may be damaged records, even a list or a server's error page.
    (r'\A(.*\n){0,5}[ \t]*\{[ \t]*"', Format.JSONL),
    # A text may begin with inline markup: <i>BRCA1</i>.
    (r"\A<(?!(i|b|em|sub|sup)>)[?!A-Za-z]", "HTML, or XML of an unknown kind"),
    (r"^PMID- *\d", Format.MEDLINE),
    (r"\A([^\x00]*\x00){3}", "a binary file"),
    (r"^TY[ \xa0]{2}[-–]\s", Format.RIS),
    (r"^[ \t]*@\w+\s*\{", Format.BIBTEX),
    (r"\AFN .*\n+VR ", Format.WOS),
    (
        r"\A\d+\.\s(?s:.*?)(\n\n((DOI|PMCID): .*\n)*PMID: \d|^Author information:)",
        Format.PUBMED_TEXT,
    ),
    (r"\A1: (?s:.*?)PMID:\s\d", "PubMed's Summary text, which has no abstracts"),
    (r"\ASE\|.*\|text\||\|relation\|C\d", "SemRep's output, which `litbridge import` reads"),
    (r"\A[^|\n]+\|t\|", Format.PUBTATOR),
)


def recognise(head: str) -> Format | str:
    """The format of a file that begins with `head`, or in words what it is if none reads it."""
    head = re.sub(r"\r\n?", "\n", head.lstrip())
    matches = (kind for pattern, kind in _SIGNATURES if re.search(pattern, head, re.MULTILINE))
    return next(matches, Format.TEXT)
