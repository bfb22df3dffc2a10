"""Published statements that two ids are, or are not, the same concept."""

from litbridge.lexicon.packages import Packages

Pair = tuple[str, str]

_PREFIXES = {"UP": "UniProtKB", "UNIPROT": "UniProtKB", "NCBITAXON": "NCBITaxon"}


def curated(packages: Packages, verdict: str) -> list[Pair]:
    """Biomappings' `positive` or `negative` exact matches."""
    rows = packages.rows("biomappings", f"{verdict}.sssom.tsv")
    header, *body = (row for row in rows if not row[0].startswith("#"))
    records = (dict(zip(header, row, strict=True)) for row in body)
    return [
        (_curie(record["subject_id"]), _curie(record["object_id"]))
        for record in records
        if record["predicate_id"] == "skos:exactMatch"
    ]


def from_mesh(packages: Packages, package: str) -> list[Pair]:
    """INDRA's or Gilda's mappings of MeSH to other vocabularies."""
    return [
        (f"MESH:{ui}", _curie(local if ":" in local else f"{prefix}:{local}"))
        for _, ui, _, prefix, local, _ in packages.rows(package, "mesh_mappings.tsv")
    ]


def _curie(text: str) -> str:
    prefix, _, local = text.partition(":")
    return f"{_PREFIXES.get(prefix.upper(), prefix.upper())}:{local}"
