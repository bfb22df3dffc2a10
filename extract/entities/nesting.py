"""The names inside a name that matter in their own right."""

import re
from collections.abc import Iterator, Sequence

from extract.entities.mentions import ANATOMY, HEADED, Layout, Mention, best_first
from kg.vocabulary.names import is_symbol

# By the outer kind: the magnesium of "magnesium deficiency", but not the tumour of "tumour
# necrosis factor".
_INNER_KINDS = {
    "disease": ("gene", "chemical"),
    "chemical": ("gene",),
    "biological_process": ("gene", "chemical"),
    "molecular_function": ("gene", "chemical"),
    "procedure": ("gene", "chemical", "disease"),
    **dict.fromkeys(ANATOMY, ("gene", "disease")),
}
_BARE_HEAD = re.compile(r"(?i) (?:disease|disorder|syndrome)s?")


def inner_mentions(text: str, layout: Layout, candidates: Sequence[Mention]) -> Iterator[Mention]:
    inside = Layout()
    for mention in best_first(candidates):
        outer = layout.at(mention.start)
        if not outer or not outer.holds(mention) or outer.span == mention.span or mention.generic:
            continue
        if mention.concept and mention.concept != outer.concept and not inside.overlapping(mention):
            inside.put(mention)
            if _matters(mention, outer) and not _is_label(text, mention, outer):
                yield mention


def _is_label(text: str, inner: Mention, outer: Mention) -> bool:
    """Nothing is said of the molecule in "insulin-dependent diabetes" or "collagen disease"."""
    return text.startswith("dependent", inner.end + 1) or (
        outer.concept is not None
        and _BARE_HEAD.fullmatch(text, inner.end, outer.end) is not None
        and not is_symbol(inner.written(text))
    )


def _matters(inner: Mention, outer: Mention) -> bool:
    if inner.is_added and outer.concept is None:
        return True
    # An unlisted name meets other papers only through its head and its site.
    if outer.concept is None and outer.kind in HEADED:
        if inner.kind == outer.kind and inner.end == outer.end:
            return True
        if inner.kind in ANATOMY or inner.kind == "species":
            return bool(inner.confidence) or inner.end - inner.start > 4
    # The encoder seldom tags inside a disease's name, so there the dictionary is enough.
    is_sure = bool(inner.confidence) or outer.kind == "disease"
    return is_sure and inner.kind in _INNER_KINDS.get(outer.kind, ())
