"""Lets the rest of a document settle what an ambiguous name means."""

import re
from collections.abc import Iterable, Iterator, Sequence

from extract.entities.linking import Linker
from extract.entities.mentions import Mention
from kg.records import Concept
from kg.vocabulary.names import fold, is_symbol, key

_GENE = re.compile(r" (?:gene|protein|mRNA|mutation)s?\b")
_REPEAT = re.compile(r"\b([ACGT]{3,6})\)?n?[- ](?:repeat|triplet|trinucleotide|expansion)")
_DONE_TO_A_GENE = re.compile(
    r"(?i)\b(?:loss|deletion|knock-?(?:down|out)|silencing|inactivation|overexpression) of $"
)


def settled(text: str, mentions: Sequence[Mention], linker: Linker) -> Iterator[Mention]:
    """Prefer a sense that another name in the document has, or one that its words spell out."""
    named = [(mention.written(text), mention) for mention in mentions]
    meanings = [linker.meanings(name, mention.kind) for name, mention in named]
    # KRAS is among the aliases of NRAS, but a concept's own name is never in doubt.
    certain = {
        name: concepts[0]
        for (name, _), (concepts, is_clear) in zip(named, meanings, strict=True)
        if is_clear and (len(concepts) == 1 or key(concepts[0].name) == key(name))
    }
    present = {concept.id for concept in certain.values()}
    spelled_out = {
        (_initials(name), mention.kind): mention.concept
        for name, mention in named
        if mention.concept and " " in name
    }
    has_chemical = any(mention.kind == "chemical" for mention in mentions)
    for (name, mention), (concepts, _) in zip(named, meanings, strict=True):
        usual = linker.link(name, mention.kind)
        if mention.concept and not has_chemical and _blames_a_drug(mention.concept, name):
            mention = mention._replace(concept=None)
        elif mention.concept == usual and name not in certain and (is_symbol(name) or not usual):
            meant = next((concept for concept in concepts if concept.id in present), usual)
            mention = mention._replace(concept=meant or spelled_out.get((name, mention.kind)))
        yield mention


def genes_of_diseases(text: str, mentions: Iterable[Mention], linker: Linker) -> Iterator[Mention]:
    """The MEN1 of "MEN1 gene" is the gene, even where the document defines it as the disease."""
    for mention in (m for m in mentions if m.kind == "disease"):
        name = mention.written(text)
        is_lost = _DONE_TO_A_GENE.search(text, max(mention.start - 20, 0), mention.start)
        is_gene = _GENE.match(text, mention.end)
        concept = (is_gene or is_lost) and is_symbol(name) and linker.link(name, "gene")
        if concept and (is_gene or concept.name == name):
            yield mention.linked(concept)


def _blames_a_drug(concept: Concept, name: str) -> bool:
    """Whether it is a drug's side effect by a name that says no such thing, as "toxicity"."""
    return concept.type == "disease" and "Drug" in concept.name and "toxic" in name.lower()


def _initials(name: str) -> str:
    return "".join(word[0] for word in fold(name).split()).upper()


def without_repeats(text: str, mentions: Sequence[Mention]) -> list[Mention]:
    """Where a text speaks of a "GAA repeat", its GAA is three bases, and not the gene."""
    motifs = set(_REPEAT.findall(text))
    return [m for m in mentions if m.is_added or m.kind != "gene" or m.written(text) not in motifs]
