"""Makes text fit a format. A character that cannot stay becomes one space, so no offset moves."""

import re

from litbridge.annotation import Json

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_NOT_MARKUP = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def label(relation: Json) -> str:
    """The predicate, after SemMedDB's `NEG_` if it is negated."""
    return f"{'NEG_' if relation['negated'] else ''}{relation['predicate']}"


def line(*fields: object) -> str:
    """The fields between tabs, with no other tab and no line break."""
    return "\t".join(_CONTROL.sub(" ", str(field)) for field in fields)


def markup_safe(text: str) -> str:
    """The text without what XML forbids or a terminal obeys. Tabs and line breaks stay."""
    return _NOT_MARKUP.sub(" ", text)
