"""Nested events, joined from triggers and edges that the encoder finds and the grammar checks."""

from extract.events.assembly import assemble
from extract.events.edges import Candidates
from extract.events.sites import Sites
from extract.notes import Happening, Notes
from kg.records import Argument, Event
from kg.vocabulary import Lexicon


def find_events(notes: Notes, lexicon: Lexicon) -> list[Event]:
    """Also leaves each sentence's events on it, and adds their sites to the entities."""
    events: list[Event] = []
    sites = Sites(notes, lexicon)
    for sentences, reading in notes.passages:
        candidates = [Candidates(sentence, reading) for sentence in sentences]
        [chances] = reading.answers([pair for each in candidates for pair in each.pairs], "role")
        roles = iter(chances)
        for each in candidates:
            edges = each.edges([next(roles) for _ in each.pairs])
            each.sentence.happenings = assemble(each, edges, reading)
            sites.attach(each.sentence, reading)
            for happening in each.sentence.happenings:
                happening.id = f"E{len(events) + 1}"
                events.append(_event(happening, notes))
    notes.entities = sites.entities()
    return events


def _event(happening: Happening, notes: Notes) -> Event:
    return Event(
        happening.id,
        happening.type,
        notes.place(happening.trigger.first, happening.trigger.last),
        tuple(
            Argument(role, filler.id if isinstance(filler, Happening) else filler.entity.id)
            for role, filler in happening.arguments
        ),
        happening.negated,
        happening.hedged,
        round(happening.confidence, 3),
    )
