"""Ontologies, as OBO text or OBO-Graph JSON."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from kg.records import Concept
from kg.schema import ENTITY_TYPES
from loaders.vocabularies.branches import Branches
from loaders.vocabularies.terms import curie, term

# A regulation is a relation to its target, and no entity.
REGULATION = re.compile(r"\b(up|down)?regulation (of|by) |^(activ|inhibit|stimul)\w*ion of ")

_BY_PREFIX = {"NCBITaxon": "species", "PR": "gene"}
_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(EXACT|RELATED|BROAD|NARROW)?')
# A value ends where its modifiers or a comment begin.
_TRAILER = re.compile(r"\s(?:\{[\w:]+=|!(?:\s|$))")
_ESCAPE = re.compile(r"\\(.)")

# A term's values by OBO's tags. Synonyms stand under their scope: EXACT, RELATED.
_Stanza = defaultdict[str, list[str]]


def read_text(lines: Iterable[str]) -> Iterator[Concept]:
    return _terms(_stanzas(lines))


def read_json(values: Iterable[Any]) -> Iterator[Concept]:
    return _terms(s for value in values for graph in value["graphs"] for s in _nodes(graph))


def usable(synonyms: Iterable[str], type_: str) -> list[str]:
    kept = [name for name in synonyms if not REGULATION.search(name)]
    if type_ == "molecular_function":
        # Any other synonym names the protein, and not what it does.
        return [name for name in kept if name.endswith(("activity", "binding"))]
    return kept


def _terms(stanzas: Iterable[_Stanza]) -> Iterator[Concept]:
    branches = Branches({})
    for tags in stanzas:
        if not (tags["id"] and tags["name"]) or "true" in tags["is_obsolete"]:
            continue
        id_, label = curie(tags["id"][0]) or tags["id"][0], tags["name"][0]
        if id_.startswith("GO:") and REGULATION.search(label):
            continue
        rule = branches.of_ancestors([id_, *filter(None, map(curie, tags["is_a"]))])
        stated = (*tags["namespace"], _BY_PREFIX.get(id_.partition(":")[0]), rule and rule.type)
        type_ = next((type_ for type_ in stated if type_ and type_ in ENTITY_TYPES), "")
        # ChEBI calls its brands and nonproprietary names related.
        synonyms = tags["EXACT"] + tags["RELATED"] * id_.startswith("CHEBI:")
        yield term(
            id_,
            [label, *usable(synonyms, type_)],
            type_,
            semantic_types=rule.semantic_types if rule else (),
            xrefs=[xref.partition(" ")[0] for xref in (*tags["xref"], *tags["alt_id"])],
            parents=tags["is_a"],
        )


def _stanzas(lines: Iterable[str]) -> Iterator[_Stanza]:
    tags, is_term = _Stanza(list), False
    for line in chain(map(str.strip, lines), ["[End]"]):
        tag, _, value = line.partition(":")
        if line.startswith("["):
            if is_term:
                yield tags
            tags, is_term = _Stanza(list), line.startswith("[Term]")
        elif tag == "synonym" and (synonym := _SYNONYM.match(value.strip())):
            tags[synonym[2] or "EXACT"].append(_ESCAPE.sub(r"\1", synonym[1]))
        elif value := _TRAILER.split(value, 1)[0].strip():
            tags[tag].append(_ESCAPE.sub(r"\1", value))


def _nodes(graph: dict[str, Any]) -> Iterator[_Stanza]:
    parents = defaultdict(list)
    for edge in graph.get("edges", ()):
        if edge["pred"] == "is_a":
            parents[edge["sub"]].append(edge["obj"])
    for node in graph.get("nodes", ()):
        meta = node.get("meta", {})
        if node.get("type", "CLASS") != "CLASS" or meta.get("deprecated") or "lbl" not in node:
            continue
        tags = _Stanza(list, id=[node["id"]], name=[node["lbl"]], is_a=parents[node["id"]])
        tags["xref"] = [xref["val"] for xref in meta.get("xrefs", ())]
        for synonym in meta.get("synonyms", ()):
            tags[re.sub("^has|Synonym$", "", synonym["pred"]).upper()].append(synonym["val"])
        for value in meta.get("basicPropertyValues", ()):
            if value["pred"].endswith("hasOBONamespace"):
                tags["namespace"].append(value["val"])
        yield tags
