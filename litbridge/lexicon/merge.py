"""Decides which terms are the same concept."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kg.vocabulary.semantic_types import may_be_one
from litbridge.lexicon import links
from litbridge.lexicon.doubts import Doubts
from litbridge.lexicon.links import Link
from litbridge.lexicon.mappings import Pair
from litbridge.lexicon.terms import SOURCES, Term


def merge(
    terms: Sequence[Term], mappings: Iterable[Iterable[Pair]], negatives: Iterable[Pair]
) -> list[list[Term]]:
    """Group the terms, the leading one first. Sets of mappings come most trusted first."""
    groups = _Groups(terms, negatives)
    stated = [(term.id, xref) for term in terms for xref in term.xrefs]
    mapped = [groups.resolved(pairs) for pairs in (*mappings, stated)]
    every = [link for source in mapped for link in source]
    same_label = list(links.namesakes(terms, labels_only=True))
    for a, b in links.claims(terms):
        groups.join(a, b, synonymous=True)
    # The best evidence comes first, since a link that contradicts an earlier one is refused.
    for evidence in (
        ((a, b) for a, b in every if a.labels & b.labels),
        links.proteins(terms),
        (link for link in same_label if link[0].kind not in ("gene", "chemical")),
        ((a, b) for a, b in every if not set(a.keys).isdisjoint(b.keys)),
        same_label,
        *map(links.one_to_one, mapped),
        links.namesakes(terms, labels_only=False),
        links.salts(terms),
        links.sole_proteins(terms),
    ):
        for a, b in evidence:
            groups.join(a, b)
    return groups.all()


class _Groups:
    def __init__(self, terms: Sequence[Term], negatives: Iterable[Pair]) -> None:
        self._group = {term: [term] for term in terms}
        # Mappings name a gene by its HGNC or UniProt id.
        genes = [(xref, term) for term in terms if term.source == "NCBIGene" for xref in term.xrefs]
        owners = Counter(xref for xref, _ in genes)
        self._terms = {xref: term for xref, term in genes if owners[xref] == 1}
        self._terms |= {term.id: term for term in terms}
        self._doubts = Doubts(terms)
        self._denied = set(map(frozenset, self.resolved(negatives)))
        self._classes = {p for term in terms if term.source == "MESH" for p in term.parents}
        self._classes |= {h for h, below in links.genes_below(terms).items() if len(below) > 1}

    def resolved(self, pairs: Iterable[Pair]) -> list[Link]:
        known = self._terms
        return [(known[a], known[b]) for a, b in dict.fromkeys(pairs) if a in known and b in known]

    def join(self, a: Term, b: Term, *, synonymous: bool = False) -> None:
        left, right = self._group[a], self._group[b]
        if left is right or not may_be_one(a.type, b.type):
            return
        pairs = [sorted((x, y), key=_precedence) for x in left for y in right]
        if any(frozenset(pair) in self._denied for pair in pairs):
            return
        leaders = (min(group, key=_precedence) for group in (left, right))
        if synonymous or not (
            any(self._kept_apart(*pair) for pair in pairs)
            or self._doubts.are_about(a, b)
            or self._doubts.have_rival(*leaders)
        ):
            left.extend(right)
            self._group |= dict.fromkeys(right, left)

    def all(self) -> list[list[Term]]:
        groups = (group for term, group in self._group.items() if group[0] is term)
        return [sorted(group, key=_precedence) for group in groups]

    def _kept_apart(self, a: Term, b: Term) -> bool:
        sources = (a.source, b.source)
        if sources == ("NCBIGene", "MESH"):
            # Some gene has the alias "oxidoreductase": a class needs the gene's official name.
            is_class = b.id in self._classes or b.label.startswith("Genes, ")
            return is_class and not _named_for(a, b)
        # A vocabulary's own distinctions stand, except between orthologues or a chemical's forms.
        if a.organism or b.organism:
            return "FPLX" in sources
        if a.source == b.source:
            return a.source != "CHEBI"
        return sources in (("MESH", "SCR"), ("NCBIGene", "FPLX"))


def _named_for(gene: Term, heading: Term) -> bool:
    symbol = gene.keys[0]
    official = {*gene.keys[:2], f"{symbol}protein", f"{symbol}antigen"}
    return not official.isdisjoint(heading.keys)


def _precedence(term: Term) -> tuple[int, bool, str]:
    return SOURCES.index(term.source), bool(term.organism), term.id
