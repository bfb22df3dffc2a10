"""Entity spans and links, from raw text. Nested mentions count for links, but not for spans."""

import re
from collections.abc import Iterable, Mapping

from extract.entities.mentions import ANATOMY, kind_of
from kg.records import Annotation, Entity
from kg.vocabulary import default_lexicon
from litbridge.evaluation.trial import Tallies, Trial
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
_NEOPLASMS = "MESH:D009369"


def bc5cdr(trial: Trial, tallies: Tallies) -> None:
    kinds = {"Chemical": "chemical", "Disease": "disease"}
    for record, annotation in trial.annotated("entities/bc5cdr"):
        _spans(tallies, record, annotation, kinds)
        tallies["MeSH ids"].add(_found_mesh(annotation, kinds), _gold_mesh(record, kinds))


def biored(trial: Trial, tallies: Tallies) -> None:
    for record, annotation in trial.annotated("entities/biored"):
        _spans(tallies, record, annotation, _BIORED)


def ncbi_disease(trial: Trial, tallies: Tallies) -> None:
    for record, annotation in trial.annotated("entities/ncbi-disease"):
        _spans(tallies, record, annotation, _NCBI)
        tallies["MeSH ids"].add(_found_mesh(annotation, _NCBI), _gold_mesh(record, _NCBI))


def bc2gm(trial: Trial, tallies: Tallies) -> None:
    """As the challenge scored it: a gene is also found by a listed alternative that overlaps it."""
    listed = read_corpus(trial.file("entities/bc2gm-alternatives"))
    alternatives = {record.id: _gold_spans(record) for record in listed}
    for record, annotation in trial.annotated("entities/bc2gm"):
        gold = _gold_spans(record)
        found = {(e.start, e.end) for e in _outermost(annotation) if e.concept.type == "gene"}
        accepted = found & alternatives.get(record.id, set())
        reached = {g for g in gold for start, end in accepted if start < g[1] and g[0] < end}
        tallies["spans"].add((found - accepted) | reached | (found & gold), gold)


def anatem(trial: Trial, tallies: Tallies) -> None:
    """Spans, whatever their type. AnatEM counts tumours as anatomy, so neoplasms are included."""
    lexicon = default_lexicon()
    for record, annotation in trial.annotated("entities/anatem"):
        found = {
            (entity.start, entity.end)
            for entity in _outermost(annotation)
            if entity.concept.type in ANATOMY
            or _NEOPLASMS in {entity.concept.id, *lexicon.ancestors(entity.concept.id)}
        }
        tallies["spans"].add(found, _gold_spans(record))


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
