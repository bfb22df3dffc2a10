"""Explains how a name is linked, by asking the dictionary and the linker that extraction uses."""

from dataclasses import asdict
from typing import Any

from extract.dictionary import Dictionary
from extract.entities.linking import Linker
from extract.entities.mentions import kind_of
from kg.records import Concept
from kg.schema import ENTITY_TYPES
from kg.vocabulary import Lexicon, Sense


def explained(term: str, lexicon: Lexicon) -> list[dict[str, Any]]:
    """The concept with this CURIE, or else those that the name may mean, the linked ones first."""
    term = term.strip()
    if concept := lexicon.concept(term):
        role = "its id" if concept.id.lower() == term.lower() else "one of its cross-references"
        return [_described(concept, None, "id", f"{term} is {role}.")]
    linker = Linker(lexicon)
    whole = [m for m in Dictionary(lexicon).matches(term) if m.end - m.start == len(term)]
    matched = linker.likeliest(term, whole[0].senses) if whole else None
    kinds = dict.fromkeys(map(kind_of, ENTITY_TYPES))
    tagged = [concept for kind in kinds if (concept := linker.link(term, kind))]
    senses = {sense.concept: sense for sense in lexicon.lookup(term)}
    found = []
    for concept in dict.fromkeys(filter(None, (matched, *tagged, *map(lexicon.concept, senses)))):
        sense = senses.get(concept.id)
        if concept == matched:
            link, when = "dictionary", "The dictionary links it so."
        elif concept in tagged:
            link, when = "model", f"It is linked so where the model tags a {kind_of(concept.type)}."
        else:
            link, when = (
                "context",
                "It is linked so only if the document also names this otherwise.",
            )
        found.append(_described(concept, sense, link, f"{_listing(sense)} {when}"))
    return found


def _listing(sense: Sense | None) -> str:
    if sense is None:
        return "No vocabulary lists this name, but a rewording or the training corpora lead here."
    role = "its name" if sense.preferred else "a synonym"
    doubt = ", which often means something else" if sense.doubtful else ""
    return f'{sense.vocabulary or "The shipped lexicon"} has "{sense.name}" as {role}{doubt}.'


def _described(concept: Concept, sense: Sense | None, link: str, why: str) -> dict[str, Any]:
    return asdict(concept) | {
        "listed_as": sense.name if sense else None,
        "vocabulary": (sense.vocabulary or "shipped") if sense else None,
        "linked_by": link,
        "explanation": why,
    }
