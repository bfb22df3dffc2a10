"""Drugs and metabolites from DrugBank and HMDB, and KEGG's lists."""

import re
from collections.abc import Iterable, Iterator
from typing import IO

from kg.records import Concept
from loaders import markup
from loaders.vocabularies.terms import term

KEGG_ROW = re.compile(r"(?:[a-z]+:)?([CDGH]|[a-z]{2,4})(\d{5})\t([^\t\r\n]*)(?:[\r\n]|$)")

_KEGG = {
    "C": ("KEGG.COMPOUND", "metabolite"),
    "D": ("KEGG.DRUG", "drug"),
    "G": ("KEGG.GLYCAN", "chemical"),
    "H": ("KEGG.DISEASE", "disease"),
}
_PATHWAY = ("KEGG", "biological_process")
# The authority for a drug's name, as in "(JP18/USP)", and a pathway's organism.
_KEGG_TAG = re.compile(r" \([A-Z][A-Z\d/]+\)$| - [A-Z][a-z]+ [a-z]+[^-]*$")
_HMDB_XREFS = {
    **{"chebi_id": "CHEBI", "kegg_id": "KEGG", "drugbank_id": "DRUGBANK"},
    **{"cas_registry_number": "CAS", "inchikey": "INCHIKEY"},
}
_DRUGBANK_XREFS = {"cas": "CAS", "unii": "UNII", "standardinchikey": "INCHIKEY"}


def read_drugbank(rows: Iterable[dict[str, str]]) -> Iterator[Concept]:
    """The open vocabulary, a CSV file."""
    for row in rows:
        yield term(
            f"DRUGBANK:{row['drugbankid']}",
            [row.get("commonname") or row.get("name", ""), *row.get("synonyms", "").split(" | ")],
            "drug",
            semantic_types=["phsu"],
            xrefs=[f"{prefix}:{row.get(column, '')}" for column, prefix in _DRUGBANK_XREFS.items()],
        )


def read_hmdb(stream: IO[bytes]) -> Iterator[Concept]:
    for record in markup.records(stream, "{*}metabolite", unread=("spectra", "general_references")):
        stated = {prefix: markup.first(record, "{*}" + tag) for tag, prefix in _HMDB_XREFS.items()}
        former = map(markup.text, record.iterfind("{*}secondary_accessions/{*}accession"))
        synonyms = map(markup.text, record.iterfind("{*}synonyms/{*}synonym"))
        yield term(
            f"HMDB:{markup.first(record, '{*}accession')}",
            [markup.first(record, "{*}name"), *synonyms],
            "metabolite",
            semantic_types=["bacs"],
            xrefs=[*map(":".join, stated.items()), *(f"HMDB:{number}" for number in former)],
        )


def read_kegg(lines: Iterable[str]) -> Iterator[Concept]:
    """The replies of KEGG's `list` operation."""
    for number, line in enumerate(lines, 1):
        if row := KEGG_ROW.match(line):
            prefix, type_ = _KEGG.get(row[1], _PATHWAY)
            if names := [_KEGG_TAG.sub("", name) for name in row[3].strip('"').split("; ") if name]:
                yield term(f"{prefix}:{row[1]}{row[2]}", names, type_)
        elif line.strip():
            raise ValueError(f"line {number:,} is not a KEGG id, a tab and names")
