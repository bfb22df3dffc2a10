"""Neo4j's regular expressions are Java's. These are run by Python, where the two read alike."""

import re
from functools import cache

from kg.stores.embedded.language.syntax import unsupported

# An escape, or a class with its contents.
_PART = re.compile(r"\\.|\[\^?\]?((?:\\.|[^\]\\])*)\]", re.DOTALL)
# To Java 17, \w and (?i) know only ASCII, but \b knows every letter.
_TRANSLATED = {r"\b": r"(?u:\b)", r"\B": r"(?u:\B)"}


@cache
def java_regex(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(_PART.sub(_translated, pattern), re.ASCII)
    except (re.error, ValueError) as error:
        raise unsupported(f"such regular expression ({error})", "use a simpler one") from None


def _translated(part: re.Match[str]) -> str:
    if re.search(r"\[|&&", re.sub(r"\\.", "", part[1] or "")):
        raise ValueError("a class within a class")
    return _TRANSLATED.get(part[0], part[0])
