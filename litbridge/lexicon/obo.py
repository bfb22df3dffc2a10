"""GO, ChEBI and the disease ontologies, from INDRA's digests of their OBO files."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from litbridge.lexicon.packages import Packages
from litbridge.lexicon.terms import Term, lineages
from loaders.vocabularies.branches import Branches
from loaders.vocabularies.obo import REGULATION, usable

_XREF_PREFIXES = {"MSH": "MESH", "UMLS_CUI": "UMLS"} | {
    prefix: prefix for prefix in ("MESH", "UMLS", "DOID", "HP", "OMIM")
}
# A longer ChEBI name is systematic, and is kept only if the chemical is known to do something.
_LONGEST_TRIVIAL_NAME = 40


def read_ontology(packages: Packages, branches: Branches, prefix: str) -> Iterator[Term]:
    for term, entry in _terms(_entries(packages, prefix), branches):
        if REGULATION.search(term.label):
            continue
        synonyms = usable(entry.get("synonyms", ()), term.type)
        # MONDO's digest has some acronyms in lower case.
        term.names += [n.upper() if prefix == "MONDO" and len(n) < 5 else n for n in synonyms]
        term.xrefs = [
            f"{_XREF_PREFIXES[xref['namespace']]}:{xref['id'].rpartition(':')[2]}"
            for xref in entry.get("xrefs", ())
            if xref["namespace"] in _XREF_PREFIXES
        ]
        yield term


def read_chebi(packages: Packages, branches: Branches) -> Iterator[Term]:
    entries = _entries(packages, "CHEBI")
    lineage = lineages({curie: entry["is_a"] for curie, entry in entries.items()})
    hmdb = defaultdict(list)
    for accession, chebi in packages.rows("indra", "hmdb_to_chebi.tsv"):
        hmdb[f"CHEBI:{chebi}"].append(f"HMDB:{accession}")
    for term, entry in _terms(entries, branches):
        term.xrefs = hmdb.get(term.id, [])
        term.roles = {
            entries[role]["name"]: frozenset(entries[broader]["name"] for broader in lineage(role))
            for role in entry.get("relations", {}).get("has_role", ())
        }
        if term.roles or len(term.label) <= _LONGEST_TRIVIAL_NAME:
            yield term


_Entry = dict[str, Any]


def _terms(entries: dict[str, _Entry], branches: Branches) -> Iterator[tuple[Term, _Entry]]:
    lineage = lineages({curie: entry["is_a"] for curie, entry in entries.items()})
    for curie, entry in entries.items():
        if rule := branches.of_ancestors(lineage(curie)):
            yield Term(curie, [entry["name"]], rule.type, rule.semantic_types, entry["is_a"]), entry


def _entries(packages: Packages, prefix: str) -> dict[str, _Entry]:
    """An ontology's own entries by CURIE, each with its parents as `is_a`."""

    def curie(local: str) -> str:
        return local if ":" in local else f"{prefix}:{local}"

    entries = json.loads(packages.resource("indra", f"{prefix.lower()}.json"))
    for entry in entries:
        entry["is_a"] = [curie(parent) for parent in entry.get("relations", {}).get("is_a", ())]
    return {curie(e["id"]): e for e in entries if curie(e["id"]).startswith(f"{prefix}:")}
