"""Settles overlaps between the encoder's spans and the dictionary's matches."""

import re
from collections.abc import Sequence

from extract.entities.mentions import (
    ANATOMY,
    STRONG_KINDS,
    Layout,
    Mention,
    best_first,
    is_adjective,
)
from extract.entities.tagged import Tagged
from kg.vocabulary import Lexicon
from kg.vocabulary.names import is_symbol, key

_FULL_WORD = re.compile("[A-Za-z][a-z]{3}")
# In the singular, "antioxidant" and "analgesic" are mostly adjectives.
_CLASS = re.compile("(?i)^anti|(?:ic|al|ant|ive|oid|ory)$")
# How near a tagged gene must be to vouch for an untagged symbol.
_GENE_CONTEXT = 40
# The confidence at which an unlisted piece of anatomy is preferred to the names inside it.
_SURE = 0.7
_ANY_TUMOUR = "MESH:D009369"


def combine(text: str, lexicon: Lexicon, tagged: Tagged, listed: Sequence[Mention]) -> Layout:
    """The encoder's strong kinds go first, then the dictionary, then its other spans."""
    strong = [m for m in tagged.mentions if _is_strong(m)]
    weak = [m for m in tagged.mentions if not _is_strong(m)]
    layout = Layout(best_first(strong))
    hints = Layout(best_first([*weak, *tagged.doubted]))
    genes = Layout(mention for mention in strong if mention.kind == "gene")
    for mention in best_first([*listed, *(m for m in weak if m.concept and not m.generic)]):
        parts = layout.overlapping(mention)
        if mention.is_added:
            wanted = not any(part.holds(mention) or part.is_added for part in parts)
        elif parts:
            wanted = _improves_on(text, mention, parts)
        elif mention.confidence or _is_hinted(text, mention, hints.overlapping(mention)):
            wanted = True
        elif mention.kind in STRONG_KINDS:
            wanted = _was_overlooked(text, mention, genes, lexicon)
        else:
            wanted = _is_plain(text, mention, lexicon)
        if wanted:
            layout.put(mention)
    for mention in best_first([m for m in weak if m.generic or not m.concept]):
        if all(_gives_way(part, mention) for part in layout.overlapping(mention)):
            layout.put(mention)
    return layout


def _is_strong(mention: Mention) -> bool:
    return mention.kind in STRONG_KINDS and not (mention.generic or mention.is_tissue)


def _improves_on(text: str, mention: Mention, parts: Sequence[Mention]) -> bool:
    """Whether a listed name is the whole of which the encoder saw parts, or mistook the kind."""
    if mention.concept is None:
        # A variant's pattern knows better than the encoder where it ends.
        return not any(part.holds(mention) for part in parts)
    if not all(map(mention.holds, parts)):
        return False
    if parts[0].span == mention.span:
        return not parts[0].concept and not is_symbol(mention.written(text))
    if not all(part.concept for part in parts):
        return True
    # "Nausea and vomiting" and "response to nicotine" are listed, but their parts say more.
    is_major = mention.concept.id.startswith(("MESH:", "NCBIGene:", "NCBITaxon:"))
    is_enzyme = mention.kind == "gene" and all(part.kind == "chemical" for part in parts)
    return is_major and (len(parts) == 1 or is_enzyme) and mention.concept != parts[0].concept


def _is_hinted(text: str, mention: Mention, hints: Sequence[Mention]) -> bool:
    if mention.kind in STRONG_KINDS:
        return any(hint.kind == mention.kind for hint in hints)
    return bool(hints)


def _was_overlooked(text: str, mention: Mention, genes: Layout, lexicon: Lexicon) -> bool:
    """Whether to believe a match of a kind that the encoder knows well, and did not tag."""
    name, concept = mention.written(text), mention.concept
    if concept is None:
        return True
    if is_symbol(name) and mention.kind != "gene":
        return len(name) > 5 or (name == concept.name and mention.kind != "chemical")
    if is_symbol(name):
        around = mention._replace(
            start=mention.start - _GENE_CONTEXT, end=mention.end + _GENE_CONTEXT
        )
        return name == concept.name and bool(genes.overlapping(around))
    if mention.kind == "species":
        return " " in name or key(name) == key(concept.name)
    # A kind of mutation is no variant, and a kind of nucleic acid is seldom a text's subject.
    if mention.kind == "variant" or "nnon" in concept.semantic_types or not _FULL_WORD.search(name):
        return False
    if mention.kind != "chemical" and " " not in name and is_adjective(name):
        return False
    if mention.kind == "disease":
        # The ontologies of phenotypes list many everyday pairs of words, such as "short arm".
        return concept.id.startswith(("MESH:", "MONDO:")) or name.count(" ") > 1
    if " " in name or name.endswith("s") or name.lower() == concept.name.lower():
        return True
    return concept.type == "drug" and not (_CLASS.search(name) or lexicon.is_word(name))


def _is_plain(text: str, mention: Mention, lexicon: Lexicon) -> bool:
    """Whether a match needs no support. An "arm" or a "pupil" is often no part of the body."""
    name = mention.written(text)
    if is_symbol(name):
        return mention.kind == "procedure"
    return mention.kind not in ANATOMY or not lexicon.is_word(name)


def _gives_way(part: Mention, whole: Mention) -> bool:
    """Whether unlisted anatomy wins, as "tumour cells" does; "glioma" outranks its cells."""
    is_named_disease = part.concept is not None and part.concept.id != _ANY_TUMOUR
    return (
        (whole.kind in ANATOMY or whole.is_tissue)
        and whole.confidence >= _SURE
        and (part.kind in ANATOMY or (part.kind == "disease" and not is_named_disease))
        and whole.holds(part)
        and whole.span != part.span
    )
