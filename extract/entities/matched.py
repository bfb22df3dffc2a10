"""The dictionary's matches as mentions, less those that are unlikely to be names here."""

import re
from collections.abc import Iterator, Sequence

from extract.dictionary import Match, is_added
from extract.entities.definitions import Definitions
from extract.entities.linking import Linker
from extract.entities.mentions import Layout, Mention, kind_of
from extract.entities.variant_patterns import find_variants
from kg.vocabulary.names import is_symbol

_LOWER_CASE = re.compile("[a-z]{2}")
# A match that runs over a stop, or ends as "estrogen-induced" does, is a coincidence.
_NO_NAME = re.compile(r"[a-z]{3}[.;] |[ -](?:induced|associated|related|dependent)$")


def matched(
    text: str, matches: Sequence[Match], linker: Linker, definitions: Definitions
) -> Iterator[Mention]:
    """Each match in its likeliest sense, and the variants that their form gives away."""
    for start, end, senses in matches:
        name = text[start:end]
        if name in definitions or linker.is_vague(name):
            continue
        if _NO_NAME.search(name) and not is_added(senses):
            continue
        # The "induced hypotension" of "halothane-induced hypotension" is no procedure.
        if text.startswith("-induced ", start - 1):
            continue
        if is_symbol(name) and linker.lexicon.is_word(name) and _is_shouted(text, start, end):
            continue
        if concept := linker.likeliest(name, senses):
            yield Mention(start, end, kind_of(concept.type), concept, is_added=is_added(senses))
    # "T47D" has the form of a variant, but it is a cell line.
    names = {(match.start, match.end) for match in matches}
    found = (Mention(*span, "variant", None) for span in find_variants(text) if span not in names)
    yield from Layout(found)


def _is_shouted(text: str, start: int, end: int) -> bool:
    """Whether capitals tell nothing here, as in a heading or a title in upper case."""
    return text[end : end + 1] == ":" or not _LOWER_CASE.search(text[max(0, start - 15) : end + 15])
