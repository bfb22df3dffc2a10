"""The concepts of what a trial lists apart from its text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from extract.entities.criteria import excluded_places
from extract.entities.linking import Linker
from extract.entities.unlinked import is_medicine, unlinked_concept
from kg.records import Concept, Document, Entity, Listed

# Finds the entities of a short text, by the dictionary alone.
Finder = Callable[[str], Sequence[Entity]]

_PARTS = re.compile(r"\s*(?:\+\s|;|,\s|\s(?:and|plus|with|or)\s)\s*")
# "Placebo for remdesivir" tests no remdesivir.
_CONTROL = re.compile(r"(?i)\b(?:placebo|sham|dummy|vehicle)")
_CODE_NAME = re.compile(r"[A-Z]{2,5}[ -]?\d{3,}[A-Za-z]?")
_TREATMENTS = frozenset({"drug", "chemical", "metabolite", "gene", "procedure", "cell"})
# What a condition may be if it names no disease.
_CONDITIONS = frozenset({"species", "procedure", "biological_process", "variant"})


def listed_concepts(document: Document, linker: Linker, find: Finder) -> tuple[Listed, ...]:
    repeated = (document.text[start:end] for start, end in excluded_places(document))
    roles = {
        "condition": (c for name in document.conditions for c in _conditions(name, linker, find)),
        "intervention": (
            concept for name in document.interventions for concept in _given(name, linker, find)
        ),
        "exclusion": (e.concept for text in (*document.exclusions, *repeated) for e in find(text)),
    }
    return tuple(dict.fromkeys(Listed(role, c) for role, found in roles.items() for c in found))


def _conditions(name: str, linker: Linker, find: Finder) -> Iterator[Concept]:
    # In this list an acronym is surely a disease, so it is clear if it can mean only one.
    concepts, is_clear = linker.meanings(name, "disease")
    if is_clear or len(concepts) == 1:
        yield concepts[0]
    elif diseases := _stated(found := find(name), frozenset({"disease"})):
        yield from diseases
    else:
        yield from (c for c in _stated(found, _CONDITIONS) if "humn" not in c.semantic_types)


def _given(name: str, linker: Linker, find: Finder) -> Iterator[Concept]:
    if concept := _treatment(name, linker):
        yield concept
        return
    for part in (part for part in _PARTS.split(name) if not _CONTROL.search(part)):
        if concept := _treatment(part, linker):
            yield concept
        elif found := _stated(find(part), _TREATMENTS):
            yield from found
        elif is_medicine(part) and " " not in part:
            yield unlinked_concept(linker.lexicon, part, "drug")
        elif code := _CODE_NAME.match(part):
            yield unlinked_concept(linker.lexicon, code[0], "chemical")


def _treatment(name: str, linker: Linker) -> Concept | None:
    if linker.is_vague(name) or _CONTROL.search(name):
        return None
    return linker.link(name, "chemical") or linker.link(name, "procedure")


def _stated(entities: Iterable[Entity], types: frozenset[str]) -> list[Concept]:
    return [e.concept for e in entities if e.concept.type in types and not e.negated]
