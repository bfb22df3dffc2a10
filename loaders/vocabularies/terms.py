"""What the readers of vocabularies share: one spelling of ids, and tidy names."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from kg.records import Concept
from loaders.records import is_utf8, one_line

LONGEST_ID, LONGEST_NAME = 200, 10_000

# Biolink's spelling of each prefix, by the others in use.
_PREFIXES = {
    other.upper(): spellings.split()[0]
    for spellings in (
        *("MESH MSH", "UMLS UMLS_CUI CUI", "NCBIGene GeneID Entrez", "NCBITaxon", "OMIM MIM"),
        *("UniProtKB UniProt", "KEGG.COMPOUND KEGG_COMPOUND", "KEGG.DRUG KEGG_DRUG", "Cellosaurus"),
        *"CAS CHEBI CL DOID DRUGBANK ENSEMBL GO HGNC HMDB HP KEGG MONDO UBERON UNII".split(),
    )
    for other in spellings.split()
}
_ADDRESS = re.compile(r"https?://(?:purl\.obolibrary\.org/obo/(\w+)_|identifiers\.org/(\w+)[/:])")
_CURIE = re.compile(r"([^\s:|]+):([^\s|]+)")


def curie(text: str) -> str | None:
    """The id as the lexicon spells it, if it is a CURIE or a well-known address."""
    if address := _ADDRESS.match(text):
        text = f"{address[1] or address[2]}:{unquote(text[address.end() :])}"
    if len(text) > LONGEST_ID or not text.isprintable() or not (parts := _CURIE.fullmatch(text)):
        return None
    prefix, local = _PREFIXES.get(parts[1].upper(), parts[1]), parts[2]
    if prefix == "HMDB":  # Its numbers grew from five digits to seven.
        local = "HMDB" + local.upper().removeprefix("HMDB").zfill(7)
    if prefix == "KEGG" and re.fullmatch(r"[CD]\d{5}", local):
        prefix += ".COMPOUND" if local[0] == "C" else ".DRUG"
    return f"{prefix}:{local.removeprefix(f'{prefix}:')}"


def term(
    id_: str,
    names: Iterable[str],
    type_: str = "",
    *,
    semantic_types: Iterable[str] = (),
    xrefs: Iterable[str] = (),
    parents: Iterable[str] = (),
) -> Concept:
    """The first name is the label. An xref or parent that is no CURIE is left out."""
    if not (own := curie(id_)) or own.lower().startswith("litbridge:"):
        raise ValueError(f"{id_!r:.60} cannot be a concept's id; write it as PREFIX:NUMBER")
    # The bar parts a concept's names in the lexicon.
    tidy = dict.fromkeys(filter(None, (one_line(n.replace("|", "/")) for n in names)))
    if not tidy:
        raise ValueError(f"{own} has no name")
    if max(map(len, tidy)) > LONGEST_NAME:
        raise ValueError(f"a name of {own} is longer than {LONGEST_NAME:,} characters")
    if not is_utf8("".join(tidy)):
        raise ValueError(f"a name of {own} is not valid UTF-8; save the file as UTF-8")
    label, *synonyms = tidy
    related = (_curies(xrefs, own), _curies(parents, own))
    return Concept(own, label, type_, tuple(synonyms), tuple(semantic_types), *related)


def _curies(texts: Iterable[str], own: str) -> tuple[str, ...]:
    return tuple(found for found in dict.fromkeys(map(curie, texts)) if found and found != own)
