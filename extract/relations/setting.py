"""Where a claim stands: in which part of its paper, and about which species."""

import re
from collections.abc import Iterable

from kg.records import Entity, Section

_HUMAN = "NCBITaxon:9606"
# The first that fits counts: "Methods and results" holds findings; "Outcome measures" does not.
_PARTS = {
    "conclusions": r"conclu|interpretation|discussion|significance|implication|summary$|lessons",
    "results": r"result|finding|observation|synthesis|outcomes$|case (?:report|presentation|desc)",
    "methods": r"method|design|setting|patient|participant|subject|intervention|material|measure"
    r"|procedure|selection|source|extraction|collection|criteria|population|analys|approach",
    "background": r"background|introduction|objective|aim|purpose|context|rationale|importance"
    r"|hypothes|goal|question",
}


def part_at(sections: Iterable[Section], offset: int) -> str | None:
    """The part that a heading stands for, whatever the journal calls it."""
    label = next((s.label.lower() for s in sections if s.start <= offset < s.end), "")
    return next((part for part, words in _PARTS.items() if re.search(words, label)), None)


def species_of(entities: Iterable[Entity]) -> set[str]:
    """The species that are named. To name patients or women is to name humans."""
    concepts = (entity.concept for entity in entities if not entity.negated)
    return {
        _HUMAN if concept.type == "population" else concept.id
        for concept in concepts
        if concept.type in ("species", "population")
    }
