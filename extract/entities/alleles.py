"""Ties each variant to its gene: V600E of BRAF is not V600E of any other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from extract.entities.mentions import Mention
from extract.entities.variants import normal_form
from kg.records import Concept

_BEFORE = re.compile(r"[\s(:,-]*(?:(?:gene|variant|mutation|polymorphism)s?[\s(:,]*)?")
_AFTER = re.compile(r"[\s)]*(?:(?:\w+ )?(?:in|of) (?:the )?(?:human )?)?")


def tied_variants(text: str, sentences: Sequence[Sequence[Mention]]) -> dict[Mention, Mention]:
    """Each variant among the mentions, which come grouped by sentence, with its concept."""
    places = defaultdict(list)
    for mentions in sentences:
        for mention in (m for m in mentions if m.kind == "variant" and not m.concept):
            written = mention.written(text)
            normal = normal_form(written)
            form = normal or "_".join(written.split())
            places[form, bool(normal)].append(
                (mention, list(_nearby(text, mention, _genes(mentions))))
            )
    main = _main_gene([gene for mentions in sentences for gene in _genes(mentions)])
    tied = {}
    for (form, is_normal), found in places.items():
        clues = sorted((clue for _, clues in found for clue in clues), key=lambda clue: clue[0])
        usual = clues[0][1] if clues else main
        for mention, own in found:
            gene = next((gene for rank, gene in own if rank == 0), usual)
            # With no gene, one "3-bp deletion" has nothing to do with another.
            generic = not is_normal and gene is None
            tied[mention] = mention._replace(concept=_concept(form, gene), generic=generic)
    return tied


def _genes(mentions: Sequence[Mention]) -> list[Mention]:
    return [m for m in mentions if m.concept and m.concept.id.startswith("NCBIGene:")]


def _nearby(
    text: str, variant: Mention, genes: Sequence[Mention]
) -> Iterator[tuple[int, Concept | None]]:
    """Clues from one sentence, ranked: a gene next to the variant, then its only gene."""
    for gene in genes:
        first, second, gap = (
            (gene, variant, _BEFORE) if gene.span < variant.span else (variant, gene, _AFTER)
        )
        if gap.fullmatch(text, first.end, second.start):
            yield 0, gene.concept
    if len({gene.concept for gene in genes}) == 1:
        yield 1, genes[0].concept


def _main_gene(genes: Sequence[Mention]) -> Concept | None:
    """The gene that has three quarters of a document's mentions of genes, if one does."""
    commonest = Counter(gene.concept for gene in genes).most_common(1)
    return next((gene for gene, count in commonest if 4 * count >= 3 * len(genes)), None)


def _concept(form: str, gene: Concept | None) -> Concept:
    if re.fullmatch(r"rs\d+", form):
        return Concept(f"DBSNP:{form}", form, "variant")
    local = f"{gene.name}_{form}" if gene else form
    parents = (gene.id,) if gene else ()
    return Concept(
        f"litbridge:variant/{local}", local.replace("_", " "), "variant", parents=parents
    )
