"""Genes, from HGNC's tables and NCBI's gene_info."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from kg.records import Concept
from kg.vocabulary import default_lexicon
from loaders.vocabularies.terms import term

NOT_GENES = {"phenotype only", "fragile site", "region", "virus integration site", "unknown"}

_HUMAN, _MAMMALS = "9606", "NCBITaxon:40674"
_NOT_A_NAME = re.compile(r"-$|uncharacterized|hypothetical|unknown", re.IGNORECASE)


def read_hgnc(rows: Iterable[dict[str, str]]) -> Iterator[Concept]:
    """The complete set, or a custom download, which has other headers and parts lists by commas."""
    for row in rows:
        if row.get("status", "Approved") != "Approved" or row.get("locustype") in NOT_GENES:
            continue
        hgnc, ncbi = f"HGNC:{row['hgncid']}", _cells(row, "entrezid ncbigeneid")
        names = _cells(row, "symbol approvedsymbol name approvedname")
        if "pseudogene" not in row.get("locustype", ""):
            symbols = _cells(row, "aliassymbol aliassymbols prevsymbol previoussymbols")
            names += [part for cell in symbols for part in cell.split(", ")]
            names += _cells(row, "aliasname prevname")
        xrefs = [f"UniProtKB:{accession}" for accession in _cells(row, "uniprotids")]
        xrefs += [f"ENSEMBL:{gene}" for gene in _cells(row, "ensemblgeneid")]
        id_ = f"NCBIGene:{ncbi[0]}" if ncbi else hgnc
        yield term(id_, names, "gene", semantic_types=["gngm"], xrefs=[hgnc, *xrefs])


def has_human(lines: Iterable[str]) -> bool:
    return any(line.startswith(f"{_HUMAN}\t") for line in lines)


def read_gene_info(lines: Iterable[str], *, only_human: bool) -> Iterator[Concept]:
    wanted = f"{_HUMAN}\t" if only_human else ""
    for line in lines:
        if not line.startswith(wanted) or not line[0].isdigit():
            continue
        if len(row := [cell.strip('"\r\n') for cell in line.split("\t")]) < 14:
            raise ValueError(f"the row that begins {line!r:.30} is cut short")
        taxon, gene, symbol, _, aliases, xrefs, _, _, description, kind, *_ = row
        if symbol == "NEWENTRY" or kind in ("biological-region", "unknown"):
            continue
        others = [description, *aliases.split("|"), *row[13].split("|")] * (kind != "pseudo")
        own = f"NCBIGene:{gene}"
        yield term(
            (taxon != _HUMAN and _is_mammal(taxon) and _human_gene(symbol)) or own,
            [symbol, *(name for name in others if not _NOT_A_NAME.match(name))],
            "gene",
            semantic_types=["gngm"],
            xrefs=[own, *xrefs.split("|")],
        )


def _cells(row: dict[str, str], columns: str) -> list[str]:
    return [part for column in columns.split() for part in row.get(column, "").split("|") if part]


@cache
def _is_mammal(taxon: str) -> bool:
    return _MAMMALS in default_lexicon().ancestors(f"NCBITaxon:{taxon}")


def _human_gene(symbol: str) -> str | None:
    """The genes of any mammal go to the human gene of that name."""
    senses = default_lexicon().lookup(symbol)
    official = (s.concept for s in senses if s.preferred and s.name.lower() == symbol.lower())
    return next((curie for curie in official if curie.startswith("NCBIGene:")), None)
