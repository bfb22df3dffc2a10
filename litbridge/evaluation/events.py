"""Events with entities given: by their themes and causes, and with all their arguments.

Matching is the shared tasks' "approximate span, approximate recursive": a trigger may reach one
word past the gold one, and an inner event need agree only in its themes.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import product
from typing import NamedTuple

from kg.records import Annotation, Document, Span
from litbridge.evaluation.harness import Harness, Tallies
from litbridge.evaluation.relations import with_entities
from litbridge.evaluation.scores import Tally
from loaders.corpora import Labelled, read_corpus

_CORE = ("Theme", "Cause")
_ALL = (*_CORE, "Site", "CSite", "AtLoc", "FromLoc", "ToLoc", "Instrument", "Participant")
# Sites and places that are not given, so that they match as loosely as triggers do.
_UNNAMED = ("Entity", "DNA_domain_or_region", "Protein_domain_or_region")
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
    arguments: frozenset[tuple[str, "_Filler"]]


# A given entity is the set of its equivalent mentions.
_Filler = frozenset[Span] | Span | _Event
# The sites and places of the events of each type and trigger.
_Places = Mapping[tuple[str, Span], Collection[tuple[str, Span]]]


def ge13(harness: Harness, tallies: Tallies) -> None:
    _events(harness, tallies, "relations/ge13", {"Protein": "gene"}, _GENIA_EVENTS.split())


def cg13(harness: Harness, tallies: Tallies) -> None:
    _events(harness, tallies, "relations/cg13", _CANCER_TYPES, None)


def _events(
    harness: Harness,
    tallies: Tallies,
    corpus: str,
    types: Mapping[str, str],
    marked: list[str] | None,
) -> None:
    split = "train" if harness.split == "dev" else "dev"
    for record in harness.each(read_corpus(harness.file(corpus, split))):
        annotation = with_entities(harness, record, types)
        places = _places(harness.annotate(Document(record.id, record.text)), annotation)
        for measure, roles in (("events", _CORE), ("events with all arguments", _ALL)):
            gold = {_gold(record, frame, roles) for frame in record.frames}
            found = {e for e in _found(annotation, places, roles) if _is_marked(e, marked)}
            _count(tallies[measure], found, gold, roles)


def _count(tally: Tally, found: set[_Event], gold: set[_Event], roles: Collection[str]) -> None:
    matched = {(f, g) for f in found for g in gold if _matches(f, g, roles)}
    reached = {g for _, g in matched}
    tally.right += len(reached)
    tally.missed += len(gold - reached)
    tally.wrong += len(found - {f for f, _ in matched})


def _is_marked(event: _Event, marked: list[str] | None) -> bool:
    """Whether the corpus marks this type of event, and the types inside it."""
    inner = (filler for _, filler in event.arguments if isinstance(filler, _Event))
    return marked is None or (event.type in marked and all(_is_marked(e, marked) for e in inner))


def _gold(record: Labelled, frame: str, roles: Collection[str]) -> _Event:
    def filler(ref: str) -> _Filler:
        if ref in record.frames:
            return _gold(record, ref, roles)
        if record.marks[ref].label in _UNNAMED:
            return _widened(record, ref)
        twins = next((same for same in record.equivalents if ref in same), {ref})
        return frozenset(Span(*record.marks[twin][:2]) for twin in twins)

    trigger, arguments = record.frames[frame]
    label = record.marks[trigger].label
    return _Event(
        {"Catabolism": "Protein_catabolism"}.get(label, label),
        _widened(record, trigger),
        frozenset((role, filler(ref)) for role, ref in arguments if role in roles),
    )


def _widened(record: Labelled, mark: str) -> Span:
    start, end = record.marks[mark][:2]
    before = re.search(r"\w*\W*$", record.text[max(start - 40, 0) : start])
    after = re.match(r"\W*\w*", record.text[end:])
    assert before and after
    return Span(start - len(before[0]), end + len(after[0]))


def _places(raw: Annotation, given: Annotation) -> _Places:
    """Nothing is added to given entities, so other sites and places come from the raw text."""
    free = {
        entity.id: Span(entity.start, entity.end)
        for entity in raw.entities
        if not any(entity.start < e.end and e.start < entity.end for e in given.entities)
    }
    places = defaultdict(set)
    for event in raw.events:
        for role, ref in event.arguments:
            if role.endswith(("Site", "Loc")) and ref in free:
                places[event.type, event.trigger].add((role, free[ref]))
    return places


def _found(annotation: Annotation, places: _Places, roles: Collection[str]) -> list[_Event]:
    known: dict[str, _Filler] = {e.id: Span(e.start, e.end) for e in annotation.entities}
    for event in annotation.events:
        named = ((role, known[ref]) for role, ref in event.arguments)
        arguments = (*named, *places.get((event.type, event.trigger), ()))
        kept = frozenset(argument for argument in arguments if argument[0] in roles)
        known[event.id] = _Event(event.type, event.trigger, kept)
    return [event for event in known.values() if isinstance(event, _Event)]


def _matches(found: _Filler, gold: _Filler, roles: Collection[str]) -> bool:
    if isinstance(gold, frozenset):
        return found in gold
    if isinstance(gold, Span):
        return isinstance(found, Span) and gold.start <= found.start and found.end <= gold.end
    if not isinstance(found, _Event) or found.type != gold.type:
        return False
    ours, theirs = ([a for a in event.arguments if a[0] in roles] for event in (found, gold))
    if len(ours) != len(theirs) or not _matches(found.trigger, gold.trigger, ()):
        return False
    pairs = [
        (one, other)
        for one, other in product(ours, theirs)
        if one[0] == other[0] and _matches(one[1], other[1], ("Theme",))
    ]
    return len({one for one, _ in pairs}) == len({other for _, other in pairs}) == len(ours)
