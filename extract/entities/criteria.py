"""The exclusion criteria that a trial repeats in its summary or description."""

import re

from kg.records import Document, Span

# Not "those who meet no exclusion criteria are randomised", nor a heading of both kinds.
_HEADING = r"(?i:\bexclusions?(?: criteri(?:a|on)(?: for [^:.]{1,40})?)? ?:)"
_LEAD_IN = (
    r"\b(?:[Ee]xclusion criteria (?:will )?include[ds]?|(?:E|The e)xclusion criteria (?:a|we)re)\b"
)
_OF_BOTH = r"(?i:inclusion(?: criteria)?(?: and | ?[/&-] ?))"
# A list goes on over full stops for as long as a number or bullet follows each.
_NUMBERS = (r"\d", r"\d\d", "[a-z]", "[ivx]{2}", "[ivx]{3}")
_END = "".join(rf"(?<![\s:]{number})" for number in _NUMBERS) + r"\.\s+(?=[A-Z])"
_CRITERIA = re.compile(
    rf"{_OF_BOTH}\w|(?:{_HEADING}|{_LEAD_IN})(.*?)(?={_END}|\n\n(?![-*•\d])|(?i:\binclusion)|\Z)",
    re.DOTALL,
)


def excluded_places(document: Document) -> list[Span]:
    found = _CRITERIA.finditer(document.text if document.layer == "trials" else "")
    return [Span(*match.span(1)) for match in found if match[1]]
