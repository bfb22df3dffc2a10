"""Makes one concept of each group of terms."""

from collections import Counter
from collections.abc import Iterator, Sequence

import networkx as nx

from kg.records import Concept
from litbridge.lexicon.senses import Name
from litbridge.lexicon.substances import classify
from litbridge.lexicon.terms import Term

Group = Sequence[Term]


def assemble(groups: Sequence[Group], names: Sequence[Sequence[Name]]) -> Iterator[Concept]:
    # An xref that several concepts give identifies none of them.
    owners = Counter(xref for group in groups for xref in _xrefs(group))
    ids: dict[str, str] = {}
    for group in groups:
        taxa = (x for x in _xrefs(group) if x.startswith("NCBITaxon:") and owners[x] == 1)
        ids |= dict.fromkeys((term.id for term in group), next(taxa, group[0].id))
    parents = _acyclic({ids[group[0].id]: _parents(group, ids) for group in groups})
    for group, (label, *synonyms) in zip(groups, names, strict=True):
        curie = ids[group[0].id]
        xrefs = (x for x in _xrefs(group) if ids.get(x, curie) == curie and x != curie)
        type_, semantic_types = classify(group)
        yield Concept(
            curie,
            label.text,
            type_,
            tuple(name.text for name in synonyms),
            semantic_types,
            tuple(x for x in xrefs if x in ids or owners[x] == 1),
            tuple(sorted(parents[curie])),
        )


def _xrefs(group: Group) -> list[str]:
    return sorted({xref for term in group for xref in (term.id, *term.xrefs)})


def _parents(group: Group, ids: dict[str, str]) -> set[str]:
    """One vocabulary's hierarchy for a concept, since they disagree; a gene has MeSH's too."""
    head = group[0]
    if head.source == "NCBIGene":
        stated = (p for term in group if term.organism in (None, "human") for p in term.parents)
        return {ids[p] for p in stated if p in ids and not ids[p].startswith("NCBIGene:")}
    # A subtype that points to a MeSH heading, but is not the same concept, lies below it.
    # HPO's licence allows no relationship to be added to its terms.
    headings = (x for x in head.xrefs if x.startswith("MESH:D") and head.source != "HP")
    return {ids[p] for p in (*head.parents, *headings) if p in ids} - {ids[head.id]}


def _acyclic(parents: dict[str, set[str]]) -> dict[str, set[str]]:
    """Drop every link within a cycle: merging makes a few, and MeSH has its own."""
    inner = set[str]().union(*parents.values())
    graph = nx.DiGraph((child, parent) for child in inner for parent in parents[child])
    for cycle in nx.strongly_connected_components(graph):
        for curie in cycle:
            parents[curie] -= cycle
    return parents
