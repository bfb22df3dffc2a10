"""PubTator3's relations: its bulk table, and those in its BioC and PubTator exports."""

import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from kg import schema
from kg.records import Document
from loaders import markup
from loaders.graphs.statements import End, Item, Paper, Statement, predicate_of
from loaders.papers import pubmed_id
from loaders.readers import bioc, pubtator
from loaders.records import NOT_UTF8, Skipped, is_utf8, one_line

SOURCE = "pubtator3"
TABLE = re.compile(r"^\d+\t\w+\t\w+\|[^\t\n]*\t\w+\|", re.MULTILINE)

# Its entity types: ours, and the prefix of a bare number.
_TYPES = {
    "gene": ("gene", "NCBIGene"),
    "species": ("species", "NCBITaxon"),
    "cellline": ("cell", "Cellosaurus"),
    **dict.fromkeys(("mutation", "dnamutation", "proteinmutation", "snp"), ("variant", "")),
}
# The bulk table's names, and BioRED's. Those that have no direction are mere associations.
_PREDICATES = {
    "treat": "TREATS",
    "cause": "CAUSES",
    "prevent": "PREVENTS",
    "inhibit": "INHIBITS",
    "stimulate": "STIMULATES",
    **dict.fromkeys(("interact", "bind", "drug_interact", "drug_interaction"), "INTERACTS_WITH"),
    **dict.fromkeys(("compare", "comparison"), "COMPARED_WITH"),
    **dict.fromkeys(
        "associate association cotreat cotreatment convert conversion positive_correlate "
        "negative_correlate positive_correlation negative_correlation".split(),
        "ASSOCIATED_WITH",
    ),
}
# PubTator3 gives a correlation between these types a direction: the positive name, the negative.
_DIRECTED = {
    ("chemical", "disease"): ("cause", "treat"),
    ("variant", "disease"): ("cause", "prevent"),
    ("chemical", "variant"): ("stimulate", "inhibit"),
}


def read_lines(lines: Iterable[str], name: str) -> Iterator[Item]:
    """In PubTator text a relation gives bare ids, which the mentions above it describe."""
    mentioned: dict[str, End] = {}
    for number, line in enumerate(lines, 1):
        line, where = line.strip("\r\n"), f"{name}, line {number}"
        fields = [field.strip() for field in line.split("\t")]
        if not is_utf8(line):
            yield Skipped(where, NOT_UTF8)
        elif passage := pubtator.PASSAGE.match(line):
            if passage[2] == "t":
                mentioned = {}
                yield Paper(pubmed_id(passage[1]) or passage[1], title=one_line(passage[3]))
        elif len(fields) > 4 and fields[1].isdecimal():
            if len(fields) > 5:
                mentioned.setdefault(fields[5], _end(f"{fields[4]}|{fields[5]}", fields[3]))
        elif len(fields) >= 4 and all(fields[:2]):
            first, second = (mentioned.get(role) or _end(role) for role in fields[2:4])
            yield _statement(pubmed_id(fields[0]) or fields[0], fields[1], first, second, where)
        elif any(fields):
            yield Skipped(where, "has too few cells")


def read_json(values: Iterable[Any], name: str) -> Iterator[Item]:
    for number, content in enumerate(bioc.documents_in(values), 1):
        where = f"{name}, document {number}"
        paper = bioc.from_json(content, where)
        relations = content.get("relations") or () if isinstance(paper, Document) else ()
        yield from _relations(paper, (relation["infons"] for relation in relations), where)


def read_xml(stream: IO[bytes], name: str) -> Iterator[Item]:
    for content in markup.records(stream, "document"):
        where = f"{name}, line {content.sourceline}"
        relations = map(bioc.infons, content.iter("relation"))
        yield from _relations(bioc.from_xml(content, where), relations, where)


def _relations(
    paper: Document | Skipped, relations: Iterable[dict[str, Any]], where: str
) -> Iterator[Item]:
    if isinstance(paper, Skipped):
        yield paper
        return
    yield Paper(paper.id, paper.year, paper.title)
    for facts in relations:
        if not facts.keys() >= {"type", "role1", "role2"}:
            yield Skipped(where, "has a relation without PubTator3's role1 and role2")
            continue
        first, second = (
            _end(f"{role['type']}|{role['identifier']}", role.get("name") or "")
            if isinstance(role, dict)
            else _end(role)
            for role in (facts["role1"], facts["role2"])
        )
        # litbridge's own BioC has this flag.
        cue = ("NEG_" if facts.get("negated") == "true" else "") + facts["type"]
        found = _statement(paper.id, cue, first, second, where)
        if isinstance(found, Statement) and 0 < (score := float(facts.get("score") or 0)) <= 1:
            found = found._replace(confidence=score)
        yield found


def _statement(document: str, cue: str, first: End, second: End, where: str) -> Statement | Skipped:
    if not (first.ids and second.ids):
        return Skipped(where, "has a relation to something with no id")
    kind = cue.lower()
    sign = kind.startswith("positive") - kind.startswith("negative")
    if (second.type, first.type) in _DIRECTED and kind in _PREDICATES:
        first, second = second, first
    if sign and (names := _DIRECTED.get((first.type, second.type))):
        kind = names[sign < 0]
    if not (known := predicate_of(_PREDICATES.get(kind, kind))):
        return Skipped(where, f"has the unknown predicate {cue!r:.40}")
    predicate, negated = known
    # Its exports put the two ends of an association in either order.
    if predicate == "ASSOCIATED_WITH":
        first, second = sorted((first, second))
    sign = sign or schema.sign(predicate)
    return Statement(SOURCE, document, "", first, predicate, second, cue, sign, negated)


def _end(role: str, name: str = "") -> End:
    """From `Gene|7157`, `Chemical|MESH:D001241`, or a variant's several ids."""
    kind, _, identifier = role.partition("|") if "|" in role else ("", "", role)
    type, prefix = _TYPES.get(kind.lower(), (kind.lower(), "NCBIGene"))
    parts = dict(re.findall(r"([^:;]+):([^;]+)", identifier))
    if "RS#" in parts:
        return End((f"DBSNP:rs{parts['RS#']}",), name or f"rs{parts['RS#']}", "variant")
    if "HGVS" in parts:  # One change of letters is another variant in each gene.
        gene = parts.get("CorrespondingGene", "")
        return End((f"HGVS:{gene}:{parts['HGVS']}",), name or parts["HGVS"], "variant")
    identifier = identifier.split(";")[0].strip("- ")
    if prefix == "Cellosaurus":
        identifier = re.sub(r"^(?:CVCL[:_])*(\w{4})$", r"CVCL_\1", identifier)
    if identifier and ":" not in identifier:
        identifier = f"{'MESH' if re.fullmatch('[CD][0-9]+', identifier) else prefix}:{identifier}"
    return End((identifier,) if identifier else (), name, type)
