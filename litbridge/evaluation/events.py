"""Events by their themes and causes, with entities given.

Matching is the shared tasks' "approximate span, approximate recursive": a trigger may reach one
word past the gold one, and an inner event need agree only in its themes.
"""

import re
from collections.abc import Collection, Mapping
from itertools import permutations
from typing import NamedTuple

from kg.records import Annotation, Span
from litbridge.evaluation.relations import with_entities
from litbridge.evaluation.trial import Tallies, Trial
from loaders.corpora import Labelled, read_corpus

_CORE = ("Theme", "Cause")
_GENIA_EVENTS = """Gene_expression Transcription Protein_catabolism Localization Binding
    Protein_modification Phosphorylation Ubiquitination Acetylation Deacetylation Regulation
    Positive_regulation Negative_regulation"""
_CANCER_TYPES = {
    label: type_
    for type_, labels in {
        "gene": "Gene_or_gene_product",
        "chemical": "Simple_chemical Amino_acid",
        "species": "Organism",
        "disease": "Cancer Pathological_formation",
        "cell": "Cell",
        "cellular_component": "Cellular_component",
        "tissue": "Tissue Organism_substance",
        "body_part": "Organ Multi-tissue_structure Organism_subdivision Anatomical_system "
        "Immaterial_anatomical_entity Developing_anatomical_structure",
    }.items()
    for label in labels.split()
}


class _Event(NamedTuple):
    type: str
    trigger: Span
    # An entity is the set of its equivalent mentions.
    arguments: frozenset[tuple[str, "frozenset[Span] | _Event"]]


def ge13(trial: Trial, tallies: Tallies) -> None:
    _events(trial, tallies, "relations/ge13", {"Protein": "gene"}, _GENIA_EVENTS.split())


def cg13(trial: Trial, tallies: Tallies) -> None:
    _events(trial, tallies, "relations/cg13", _CANCER_TYPES, None)


def _events(
    trial: Trial, tallies: Tallies, corpus: str, types: Mapping[str, str], marked: list[str] | None
) -> None:
    split = "train" if trial.split == "dev" else "dev"
    tally = tallies["events"]
    for record in trial.each(read_corpus(trial.file(corpus, split))):
        gold = {_gold(record, frame) for frame in record.frames}
        found = {e for e in _found(with_entities(trial, record, types)) if _is_marked(e, marked)}
        matched = {(f, g) for f in found for g in gold if _matches(f, g, _CORE)}
        reached = {g for _, g in matched}
        tally.right += len(reached)
        tally.missed += len(gold - reached)
        tally.wrong += len(found - {f for f, _ in matched})


def _is_marked(event: _Event, marked: list[str] | None) -> bool:
    """Whether the corpus marks this type of event, and the types inside it."""
    inner = (filler for _, filler in event.arguments if isinstance(filler, _Event))
    return marked is None or (event.type in marked and all(_is_marked(e, marked) for e in inner))


def _gold(record: Labelled, frame: str) -> _Event:
    def filler(ref: str) -> frozenset[Span] | _Event:
        if ref in record.frames:
            return _gold(record, ref)
        twins = next((same for same in record.equivalents if ref in same), {ref})
        return frozenset(Span(*record.marks[twin][:2]) for twin in twins)

    trigger, arguments = record.frames[frame]
    start, end, label, _ = record.marks[trigger]
    before = re.search(r"\w*\W*$", record.text[max(start - 40, 0) : start])
    after = re.match(r"\W*\w*", record.text[end:])
    assert before and after
    return _Event(
        {"Catabolism": "Protein_catabolism"}.get(label, label),
        Span(start - len(before[0]), end + len(after[0])),
        frozenset((role, filler(ref)) for role, ref in arguments if role in _CORE),
    )


def _found(annotation: Annotation) -> list[_Event]:
    known: dict[str, frozenset[Span] | _Event] = {
        entity.id: frozenset({Span(entity.start, entity.end)}) for entity in annotation.entities
    }
    for event in annotation.events:
        arguments = frozenset((role, known[ref]) for role, ref in event.arguments if role in _CORE)
        known[event.id] = _Event(event.type, event.trigger, arguments)
    return [event for event in known.values() if isinstance(event, _Event)]


def _matches(
    found: frozenset[Span] | _Event, gold: frozenset[Span] | _Event, roles: Collection[str]
) -> bool:
    if not isinstance(found, _Event) or not isinstance(gold, _Event):
        return isinstance(found, frozenset) and isinstance(gold, frozenset) and found <= gold
    ours, theirs = ([a for a in event.arguments if a[0] in roles] for event in (found, gold))
    return (
        found.type == gold.type
        and gold.trigger.start <= found.trigger.start
        and found.trigger.end <= gold.trigger.end
        and len(ours) == len(theirs)
        and any(
            all(
                role == gold_role and _matches(filler, gold_filler, ("Theme",))
                for (role, filler), (gold_role, gold_filler) in zip(order, theirs, strict=True)
            )
            for order in permutations(ours)
        )
    )
