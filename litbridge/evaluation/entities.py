"""Entity spans and links, from raw text. Nested mentions count for links, but not for spans."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from extract.entities.mentions import ANATOMY, kind_of
from kg.records import Annotation, Concept, Document, Entity
from kg.vocabulary import default_lexicon
from litbridge.evaluation.harness import Harness, Tallies
from loaders.corpora import Labelled, read_corpus

_BIORED = {
    "GeneOrGeneProduct": "gene",
    "DiseaseOrPhenotypicFeature": "disease",
    "ChemicalEntity": "chemical",
    "SequenceVariant": "variant",
}
_NCBI = dict.fromkeys(
    ("SpecificDisease", "DiseaseClass", "Modifier", "CompositeMention"), "disease"
)
_JNLPBA = {
    **dict.fromkeys(("protein", "DNA", "RNA"), "gene"),
    **dict.fromkeys(("cell_line", "cell_type"), "cell"),
}
_CRAFT = {
    "CHEBI": ("chemical",),
    "CL": ("cell",),
    "GO_BP": ("biological_process",),
    "GO_CC": ("cellular_component",),
    "GO_MF": ("molecular_function",),
    "MONDO": ("disease",),
    "NCBITaxon": ("species",),
    "PR": ("gene",),
    "UBERON": ("tissue", "body_part"),
}
# AnatEM counts tumours and lesions as anatomy. Here they are diseases of these semantic types.
_GROWTHS = frozenset({"neop", "anab"})
# Carcinogenesis and metastasis have such a type too, but they are not things.
_NEOPLASTIC_PROCESSES = "MESH:D009385"


def bc5cdr(harness: Harness, tallies: Tallies) -> None:
    kinds = {"Chemical": "chemical", "Disease": "disease"}
    for record, annotation in harness.annotated("entities/bc5cdr"):
        _spans(tallies, record, annotation, kinds)
        tallies["MeSH ids"].add(_found_mesh(annotation, kinds), _gold_mesh(record, kinds))


def biored(harness: Harness, tallies: Tallies) -> None:
    for record, annotation in harness.annotated("entities/biored"):
        _spans(tallies, record, annotation, _BIORED)


def ncbi_disease(harness: Harness, tallies: Tallies) -> None:
    for record, annotation in harness.annotated("entities/ncbi-disease"):
        _spans(tallies, record, annotation, _NCBI)
        tallies["MeSH ids"].add(_found_mesh(annotation, _NCBI), _gold_mesh(record, _NCBI))


def bc2gm(harness: Harness, tallies: Tallies) -> None:
    """As the challenge scored it: a gene is also found by a listed alternative that overlaps it."""
    listed = read_corpus(harness.file("entities/bc2gm-alternatives"))
    alternatives = {record.id: _gold_spans(record) for record in listed}
    for record, annotation in harness.annotated("entities/bc2gm"):
        gold = _gold_spans(record)
        found = {(e.start, e.end) for e in _outermost(annotation) if e.concept.type == "gene"}
        accepted = found & alternatives.get(record.id, set())
        reached = {g for g in gold for start, end in accepted if start < g[1] and g[0] < end}
        tallies["spans"].add((found - accepted) | reached | (found & gold), gold)


def jnlpba(harness: Harness, tallies: Tallies) -> None:
    """It has no dev split, so `--split dev` reads its training split."""
    harness = replace(harness, split="train" if harness.split == "dev" else "test")
    for record, annotation in harness.annotated("entities/jnlpba"):
        _spans(tallies, record, annotation, _JNLPBA)


def anatem(harness: Harness, tallies: Tallies) -> None:
    """Spans, whatever their type."""
    for record, annotation in harness.annotated("entities/anatem"):
        found = {
            (entity.start, entity.end)
            for entity in _outermost(annotation)
            if _is_anatomy(entity.concept)
        }
        tallies["spans"].add(found, _gold_spans(record))


def craft_concepts(harness: Harness, tallies: Tallies) -> None:
    """By ontology: spans, and each article's set of concepts. Its mentions nest, so ours count."""
    lexicon = default_lexicon()
    for record, annotation in harness.annotated("entities/craft"):
        for ontology, kinds in _CRAFT.items():
            gold = [mark for mark in record.marks.values() if mark.label == ontology]
            found = [e for e in annotation.entities if kind_of(e.concept.type) in kinds]
            tallies[f"{ontology} spans"].add(
                {(entity.start, entity.end) for entity in found},
                {(mark.start, mark.end) for mark in gold},
            )
            # The lexicon has no ids of the Protein Ontology.
            if ontology != "PR":
                meant = {mark.concept for mark in gold if mark.concept}
                tallies[f"{ontology} ids"].add(
                    {e.concept.id for e in found if not e.concept.id.startswith("litbridge:")},
                    {known.id if (known := lexicon.concept(id_)) else id_ for id_ in meant},
                )


def drugs(harness: Harness, tallies: Tallies) -> None:
    """Recall is the share of PharmacotherapyDB's drugs found in a sentence, and typed `drug`."""
    rows = harness.rows("reference", "pharmacotherapydb_indications")
    for name in harness.each(dict.fromkeys(row["drug"].lower() for row in rows)):
        text = f"We gave {name} daily."
        entities = _outermost(harness.annotate(Document(name, text)))
        found = {(text[entity.start : entity.end], entity.concept.type) for entity in entities}
        tallies["found and typed"].add(found, {(name, "drug")})


def _is_anatomy(concept: Concept) -> bool:
    if not _GROWTHS.intersection(concept.semantic_types):
        return concept.type in ANATOMY
    return _NEOPLASTIC_PROCESSES not in {concept.id, *default_lexicon().ancestors(concept.id)}


def _spans(
    tallies: Tallies, record: Labelled, annotation: Annotation, kinds: Mapping[str, str]
) -> None:
    """Exact spans with their kinds, pooled and then kind by kind."""
    gold = {(m.start, m.end, kinds[m.label]) for m in record.marks.values() if m.label in kinds}
    found = {(e.start, e.end, kind_of(e.concept.type)) for e in _outermost(annotation)}
    wanted = sorted(set(kinds.values()))
    measures = {"spans": wanted} | {f"{kind} spans": [kind] for kind in wanted if len(wanted) > 1}
    for measure, chosen in measures.items():
        tallies[measure].add(
            *({span for span in side if span[2] in chosen} for side in (found, gold))
        )


def _outermost(annotation: Annotation) -> Iterable[Entity]:
    return (entity for entity in annotation.entities if not entity.nested)


def _gold_spans(record: Labelled) -> set[tuple[int, int]]:
    return {(mark.start, mark.end) for mark in record.marks.values()}


def _found_mesh(annotation: Annotation, kinds: Mapping[str, str]) -> set[str]:
    concepts = (e.concept for e in annotation.entities if kind_of(e.concept.type) in kinds.values())
    return {concept.id for concept in concepts if concept.id.startswith("MESH:")}


def _gold_mesh(record: Labelled, kinds: Mapping[str, str]) -> set[str]:
    listed = " ".join(m.concept or "" for m in record.marks.values() if m.label in kinds)
    return {f"MESH:{ui}" for ui in re.findall(r"\b[CD]\d{6,9}\b", listed)}
