"""Compares the shipped lexicon with two reference tables that it was not compiled from.

    python bench/studies/vocabulary.py SEMANTIC_TYPES INDICATIONS

SEMANTIC_TYPES has a line `id|name|TUI;TUI|class` for each MeSH descriptor. INDICATIONS is
PharmacotherapyDB's `indications.tsv`. Both are compressed with xz.
"""

import csv
import lzma
import sys
from collections.abc import Sequence

from kg.vocabulary import default_lexicon
from kg.vocabulary.semantic_types import abbreviation, entity_type


def report(measure: str, outcomes: Sequence[bool]) -> None:
    print(f"{sum(outcomes) / len(outcomes):6.1%} of {len(outcomes):6,}  {measure}")


def semantic_types(path: str) -> None:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        rows = [line.split("|") for line in lines]
    pairs = [
        (default_lexicon().concept(f"MESH:{row[0]}"), set(map(abbreviation, row[2].split(";"))))
        for row in rows
    ]
    typed = (concept for concept, theirs in pairs if any(entity_type(t) for t in theirs if t))
    wanted = [concept is not None for concept in typed]
    report("descriptors whose reference type has an entity type are in the lexicon", wanted)
    held = [(concept, theirs) for concept, theirs in pairs if concept]
    report("have exactly the reference's types", [set(c.semantic_types) == t for c, t in held])
    report("share a type with the reference", [bool(t & set(c.semantic_types)) for c, t in held])
    for type_ in sorted({concept.type for concept, _ in held}):
        report(f"  {type_}", [bool(t & set(c.semantic_types)) for c, t in held if c.type == type_])
    medicinal = [bool(t & {"phsu", "antb", "clnd"}) for c, t in held if c.type == "drug"]
    report("descriptors typed drug are a pharmacologic substance in the reference", medicinal)


def indications(path: str) -> None:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    drugs = [default_lexicon().lookup(name) for name in {row["drug"] for row in rows}]
    report("drugs are found by name", [bool(senses) for senses in drugs])
    report("drugs have a drug as first sense", [bool(s) and s[0].type == "drug" for s in drugs])
    diseases = [default_lexicon().concept(curie) for curie in {row["doid_id"] for row in rows}]
    report("diseases are found by DOID", [concept is not None for concept in diseases])
    report("diseases have a MeSH id", [bool(c and c.id.startswith("MESH:")) for c in diseases])


if __name__ == "__main__":
    semantic_types(sys.argv[1])
    indications(sys.argv[2])
