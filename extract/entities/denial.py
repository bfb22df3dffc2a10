"""Finds the stretches of a sentence that say a thing is absent: "no history of diabetes".

A cue covers one noun phrase, or a list of them. So "did not inhibit X" and "no effect of X" deny
nothing: they negate a relation, and X is there all the same.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kg.records import Span

# Nouns through which a denial passes: "no evidence of X" denies X.
_TRANSPARENT = (
    r"(?:histor(?:y|ies)|evidence|signs?|symptoms?|complaints?|cases?|episodes?|findings?|areas?"
    r"|features?|instances?|reports?|indications?|suggestion|suspicion|diagnosis|presence)"
    r"\s+(?:\w+\s+)??(?:of|for|to\s+suggest)"
)
_SEEN = (
    r"(?:seen|observed|noted|found|detected|identified|present|evident|appreciated|reported"
    r"|visuali[sz]ed|demonstrated|encountered)"
)
_BEFORE = re.compile(
    rf"""\b(?:
      (?P<anything> den(?:y|ies|ied|ying) | never\s+(?:had|received|taken|took|used)
                  | (?:no|without)\s+(?:\w+\s+){{0,2}}?history\s+of )
    | (?-i:[Nn]o|NO(?=\s+[A-Z]{4}))(?!\s+(?:longer|more|less|matter|one|doubt)\b)
    | (?<!with\sor\s)(?<!with\sand\s)(?<!not\s) without
    | ha(?:d|s|ve)\s+neither
    | (?:is|are|was|were)\s+not(?=\s+\w+(?:ic|ive|ed|al|ant|ent)\b)
    | (?:negative|unremarkable)\s+for | free\s+(?:of|from)
    | (?<!or\s)absence\s+of | ruled\s+out(?:\s+for)?
    | (?:not|n['’]t)\s+(?:have|had|show|reveal|demonstrate|exhibit|report|notice|complain\s+of)
    )\b(?!-)""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER = re.compile(
    rf"""(?<!\s)(?: \s*+:\s*(?:none|no|negative|absent)\b(?!\s\w)
    | \s++(?:is|are|was|were|(?:has|have|had)\s+been)\s+(?:also\s+)?
      (?:absent|negative|ruled\s+out|denied|(?:not|never)\s+{_SEEN})\b(?!\s+to\b) )""",
    re.VERBOSE | re.IGNORECASE,
)
# The words that end a noun phrase.
_ENDS = (
    "after against although among apart as aside at be because been before between but by can "
    "compared could despite did do does due during except for from had has have he however if in "
    "is it may might of on over she showed since so than that there they though through to "
    "until versus vs was we were when whereas which while who whom will with within would"
).replace(" ", "|")
# So does a verb of effect: "without causing X" and "no drug prevented X" negate a relation.
_EFFECTS = (
    r"(?:affect|aggravat|alleviat|alter|attenuat|block|caus|compromis|decreas|enhanc|exacerbat"
    r"|improv|increas|induc|influenc|inhibit|predict|prevent|produc|promot|reduc|reliev|revers"
    r"|suppress|treat|trigger|worsen)(?:e?s|ed|ing)"
)
_STEP = re.compile(
    rf"""\b(?:{_TRANSPARENT} | shortness\s+of | loss\s+of)\b
    | (?P<end> (?<![\w-])(?:{_ENDS} | {_EFFECTS} | and\s+(?:an?|the|his|her|their))(?![\w-])
             | [;:] | \.(?!\d) )""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSED_LIST = re.compile(r",.*\bn?or\b", re.DOTALL | re.IGNORECASE)
_AFFIXED = re.compile(r"\b([Nn]on[- ])(\w+)|\b(\w++)(-(?:free|negative))\b")
_SUBJECT = re.compile(r"(?:[\w/'’-]+\s+){0,5}[\w/'’-]+$")


class Denial(NamedTuple):
    cue: Span
    scope: Span
    # Most cues deny only a condition: "in the absence of calcium" is a statement about calcium.
    conditions_only: bool


def find_denials(text: str, sentence: Span) -> Iterator[Denial]:
    for cue in _BEFORE.finditer(text, *sentence):
        scope = _noun_phrases(text, cue.end(), sentence.end, whole_list=bool(cue["anything"]))
        yield Denial(Span(*cue.span()), scope, not cue["anything"])
    for word in _AFFIXED.finditer(text, *sentence):
        affix, stem = (1, 2) if word[1] else (4, 3)
        yield Denial(Span(*word.span(affix)), Span(*word.span(stem)), True)
    for cue in _AFTER.finditer(text, *sentence):
        subject = _SUBJECT.search(text, max(sentence.start, cue.start() - 80), cue.start())
        # In "X in Y was absent", it is not Y that is absent.
        if subject and _noun_phrases(text, *subject.span()).end == subject.end():
            yield Denial(Span(*cue.span()), Span(*subject.span()), True)


def _noun_phrases(text: str, start: int, limit: int, *, whole_list: bool = False) -> Span:
    ends = (step.start() for step in _STEP.finditer(text, start, limit) if step["end"])
    end = next(ends, limit)
    # A cue in brackets reaches no further than they do.
    if text.count(")", start, end) > text.count("(", start, end):
        end = text.index(")", start)
    # In "no libido, weight gain and insomnia", only the libido is missing.
    if not whole_list and "," in text[start:end] and not _CLOSED_LIST.search(text, start, end):
        end = text.index(",", start)
    return Span(start, end)
