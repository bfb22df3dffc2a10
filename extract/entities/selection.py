"""Settles overlaps between the encoder's spans and the dictionary's matches."""

import re
from collections.abc import Iterator, Sequence

from extract.entities.mentions import ANATOMY, STRONG_KINDS, Layout, Mention, is_adjective
from kg.vocabulary import Lexicon
from kg.vocabulary.names import is_symbol, key

# The kinds that matter inside a name of another kind: the magnesium of "magnesium deficiency",
# but not the tumour of "tumour necrosis factor".
_INNER_KINDS = {
    "disease": ("gene", "chemical"),
    "chemical": ("gene",),
    "biological_process": ("gene", "chemical"),
    "molecular_function": ("gene", "chemical"),
    "procedure": ("gene", "chemical", "disease"),
    "cell": ("gene", "disease"),
}
_FULL_WORD = re.compile("[A-Za-z][a-z]{3}")
# How near a tagged gene must be to vouch for an untagged symbol.
_GENE_CONTEXT = 40


def longest_first(mentions: Sequence[Mention]) -> Layout:
    return Layout(_best_first(mentions))


def combine(
    text: str, lexicon: Lexicon, predicted: Sequence[Mention], listed: Sequence[Mention]
) -> Layout:
    """The encoder's strong kinds go first, then the dictionary, then its weak kinds."""
    strong = [mention for mention in predicted if mention.kind in STRONG_KINDS]
    weak = [mention for mention in predicted if mention.kind not in STRONG_KINDS]
    layout, tagged = longest_first(strong), longest_first(weak)
    genes = longest_first([mention for mention in strong if mention.kind == "gene"])
    for mention in _best_first([*listed, *(mention for mention in weak if mention.concept)]):
        if parts := layout.overlapping(mention):
            wanted = _improves_on(text, mention, parts)
        elif mention.confidence:
            wanted = True
        elif mention.kind in STRONG_KINDS:
            wanted = _was_overlooked(text, mention, genes)
        else:
            wanted = bool(tagged.overlapping(mention)) or _is_plain(text, mention, lexicon)
        if wanted:
            layout.put(mention)
    for mention in _best_first([mention for mention in weak if not mention.concept]):
        if not layout.overlapping(mention):
            layout.put(mention)
    return layout


def inner_mentions(layout: Layout, candidates: Sequence[Mention]) -> Iterator[Mention]:
    """The linked names inside the chosen ones that matter in their own right."""
    inside = Layout()
    for mention in _best_first(candidates):
        outer = layout.at(mention.start)
        if not outer or not outer.holds(mention) or outer.span == mention.span:
            continue
        if mention.concept and mention.concept != outer.concept and not inside.overlapping(mention):
            inside.put(mention)
            if _matters(mention, outer):
                yield mention


def _matters(inner: Mention, outer: Mention) -> bool:
    # Through its head, an unlisted "mechanical hyperalgesia" still meets other papers.
    if inner.kind == outer.kind == "disease":
        return outer.concept is None and inner.end == outer.end
    # The encoder seldom tags inside a disease's name, so there the dictionary is enough.
    is_sure = bool(inner.confidence) or outer.kind == "disease"
    return is_sure and inner.kind in _INNER_KINDS.get(outer.kind, ())


def _best_first(mentions: Sequence[Mention]) -> list[Mention]:
    return sorted(mentions, key=lambda m: (m.start - m.end, -m.confidence, m.start))


def _improves_on(text: str, mention: Mention, parts: Sequence[Mention]) -> bool:
    """Whether a listed name is the whole of which the encoder saw parts, or mistook the kind."""
    if not all(map(mention.holds, parts)):
        return False
    if mention.concept is None:
        return parts[0].span != mention.span
    if parts[0].span == mention.span:
        return not parts[0].concept and not is_symbol(mention.written(text))
    if not all(part.concept for part in parts):
        return True
    # "Nausea and vomiting" and "response to nicotine" are listed, but their parts say more.
    is_major = mention.concept.id.startswith(("MESH:", "NCBIGene:", "NCBITaxon:"))
    return is_major and len(parts) == 1 and mention.concept != parts[0].concept


def _was_overlooked(text: str, mention: Mention, genes: Layout) -> bool:
    """Whether to believe a match of a kind that the encoder knows well, and did not tag."""
    name = mention.written(text)
    if mention.concept is None:
        return True
    if is_symbol(name) and mention.kind != "gene":
        return len(name) > 5 or (name == mention.concept.name and mention.kind != "chemical")
    if is_symbol(name):
        around = mention._replace(
            start=mention.start - _GENE_CONTEXT, end=mention.end + _GENE_CONTEXT
        )
        return name == mention.concept.name and bool(genes.overlapping(around))
    if mention.kind == "species":
        return " " in name or key(name) == key(mention.concept.name)
    if not _FULL_WORD.search(name):
        return False
    if mention.kind != "chemical" and " " not in name and is_adjective(name):
        return False
    if mention.kind == "disease":
        return True
    # In the singular, "antioxidant" and "analgesic" are mostly adjectives.
    return " " in name or name.endswith("s") or name.lower() == mention.concept.name.lower()


def _is_plain(text: str, mention: Mention, lexicon: Lexicon) -> bool:
    """Whether a match needs no support. An "arm" or a "back" is often no part of the body."""
    name = mention.written(text)
    if is_symbol(name):
        return mention.kind == "procedure"
    return mention.kind not in ANATOMY or len(name) > 4 or not lexicon.is_word(name)
