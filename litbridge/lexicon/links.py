"""Kinds of evidence that two terms are the same concept."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from kg.vocabulary.names import is_symbol, key
from litbridge.lexicon.mesh import SALT
from litbridge.lexicon.terms import Term

Link = tuple[Term, Term]

# Folding drops the marks that alone tell some isomers apart.
_ISOMER_MARK = re.compile(r"['′]|\(-\)")


def claims(terms: Sequence[Term]) -> Iterator[Link]:
    """A term whose label a MeSH heading claims is that heading."""
    headings = (term for term in terms if term.source == "MESH")
    claimed = {(key(n), t.kind): t for t in headings for n in t.claimed if not is_symbol(n)}
    for term in terms:
        if not term.id.startswith("MESH:") and (owner := claimed.get((term.keys[0], term.kind))):
            yield owner, term


def one_to_one(links: list[Link]) -> Iterator[Link]:
    """A term that maps to several of one vocabulary is broader than each."""
    count = Counter(end for a, b in links for end in ((a, b.source), (b, a.source)))
    return ((a, b) for a, b in links if count[a, b.source] == count[b, a.source] == 1)


def namesakes(terms: Sequence[Term], *, labels_only: bool) -> Iterator[Link]:
    """One term's label, in full words, is a name of just one term of another vocabulary."""
    named: dict[tuple[str, str], list[Term]] = defaultdict(list)
    for term in terms:
        names = zip(term.names, term.keys, strict=True)
        wanted = ((text, name) for text, name in names if not labels_only or name in term.labels)
        for name in dict.fromkeys(name for text, name in wanted if not is_symbol(text)):
            named[name, term.kind].append(term)
    for (name, kind), sharing in named.items():
        if len(sharing) < 2:
            continue
        count = Counter(term.source for term in sharing)
        alone = [term for term in sharing if count[term.source] == 1]
        for a in (term for term in alone if name in term.labels):
            for b in alone:
                marks = [_ISOMER_MARK.findall(term.label) for term in (a, b)]
                if kind != "chemical" or marks[0] == marks[1]:
                    yield a, b


def salts(terms: Sequence[Term]) -> Iterator[Link]:
    """MeSH files a drug's salts under the drug."""
    drugs = {t.keys[0]: t for t in terms if t.id.startswith("MESH:") and t.kind == "chemical"}
    for term in terms:
        salt = SALT.fullmatch(term.label) if term.source == "CHEBI" else None
        if salt and (drug := drugs.get(key(salt[1]))):
            yield drug, term


def proteins(terms: Sequence[Term]) -> Iterator[Link]:
    """MeSH labels a human, mouse or rat protein with its gene's official symbol."""
    genes = [term for term in terms if term.source == "NCBIGene"]
    by_symbol = {key(symbol): gene for gene in genes for symbol in gene.orthologues}
    by_symbol |= {gene.keys[0]: gene for gene in genes}
    for term in terms:
        # MeSH still writes MIRN21 for MIR21.
        if term.organism and (gene := by_symbol.get(re.sub(r"^mirn", "mir", term.keys[0]))):
            yield gene, term


def sole_proteins(terms: Sequence[Term]) -> Iterator[Link]:
    """A heading with one human protein below it, whose gene shares a name with it, is that gene."""
    below = genes_below(terms)
    for term in terms:
        genes = below.get(term.id, [])
        if len(genes) == 1 and any(len(name) > 3 and name in genes[0].keys for name in term.keys):
            yield genes[0], term


def genes_below(terms: Sequence[Term]) -> dict[str, list[Term]]:
    """The genes whose human proteins MeSH files under each heading."""
    below = defaultdict(list)
    for gene, protein in proteins(terms):
        for heading in protein.parents if protein.organism == "human" else ():
            below[heading].append(gene)
    return below
