"""Cell types and lines, anatomy and animals, from the CELLxGENE ontology guide."""

import json
import re
from collections.abc import Container, Iterator
from typing import Any

import zstandard

from litbridge.lexicon.packages import Packages
from litbridge.lexicon.terms import Term
from loaders.vocabularies.branches import Branches

_EARLY_CELL_LINE = re.compile(r"CVCL_\d{4}")
# One entry of the taxonomy. Parsed whole, its 1.3M lists of ancestors would take gigabytes.
_TAXON = re.compile(rb'"(NCBITaxon:\d+)":(\{"ancestors":\{[^}]*\},"label":"([^"]*)"[^}]*\})')
_VERTEBRATES = b'"NCBITaxon:7742"'


def read_anatomy(packages: Packages, branches: Branches) -> Iterator[Term]:
    for release in ("CL-ontology-v2026-03-26", "UBERON-ontology-v2026-04-01"):
        for curie, entry in json.loads(_unpack(packages, release)).items():
            rule = branches.of_ancestors([curie, *entry["ancestors"]])
            if rule and not entry["deprecated"]:
                yield Term(curie, _names(entry), rule.type, rule.semantic_types, _parents(entry))


def read_cell_lines(packages: Packages) -> Iterator[Term]:
    """The lines that Cellosaurus took in first, among which are those in wide use."""
    for accession, entry in json.loads(_unpack(packages, "CVCL-ontology-55.0")).items():
        label = entry["label"].partition(" [")[0]
        if _EARLY_CELL_LINE.fullmatch(accession) and not entry["deprecated"]:
            distinct = len(label) > 3 and re.search(r"[A-Za-z].*\d", label)
            names = [label, f"{label} cell"] if distinct else [f"{label} cell"]
            yield Term(f"Cellosaurus:{accession}", names, "cell", ("cell",), ["MESH:D002460"])


def read_animals(packages: Packages, wanted: Container[str]) -> Iterator[Term]:
    """The taxa whose labels are wanted, and the vertebrates that have a common name."""
    for found in _TAXON.finditer(_unpack(packages, "NCBITaxon-ontology-v2026-05-13")):
        curie, body, label = found.groups()
        if label.decode() in wanted or (b'"synonyms"' in body and _VERTEBRATES in body):
            entry = json.loads(body)
            # A label such as "Mus <genus>" tells homonyms apart.
            names = [name.partition(" <")[0] for name in _names(entry)]
            semantic_type = "vtbt" if _VERTEBRATES in body else "euka"
            yield Term(curie.decode(), names, "species", (semantic_type,), _parents(entry))


def _names(entry: dict[str, Any]) -> list[str]:
    return [entry["label"], *entry.get("synonyms", ())]


def _parents(entry: dict[str, Any]) -> list[str]:
    return [curie for curie, steps in entry["ancestors"].items() if steps == 1]


def _unpack(packages: Packages, release: str) -> bytes:
    package = "cellxgene_ontology_guide"
    packed = packages.read(package, f"{package}/data/{release}.json.zst")
    return zstandard.ZstdDecompressor().stream_reader(packed).read()
