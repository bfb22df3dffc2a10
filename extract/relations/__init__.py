"""UMLS-typed relations. Patterns, events and pair heads propose; types veto; evidence decides."""

from collections.abc import Iterator

from extract.notes import Notes
from extract.relations import (
    from_advice,
    from_constructions,
    from_events,
    from_heads,
    from_patterns,
    heads,
)
from extract.relations.decision import decide
from extract.relations.setting import part_at, species_of
from kg.records import Relation
from kg.vocabulary import Lexicon


def find_relations(notes: Notes, lexicon: Lexicon) -> Iterator[Relation]:
    usual_species = species_of(notes.entities)
    for passage in notes.passages:
        for sentence, verdicts in zip(passage.sentences, heads.ask(passage), strict=True):
            if len(sentence.mentions) < 2:
                continue
            proposals = [
                *from_patterns.propose(sentence),
                *from_constructions.propose(sentence, lexicon),
                *from_advice.propose(sentence),
                *from_events.propose(sentence),
                *from_heads.propose(sentence, verdicts),
            ]
            species = species_of(m.entity for m in sentence.mentions) or usual_species
            section = part_at(notes.document.sections, notes.words[sentence.tokens.start].start)
            for told in decide(proposals, verdicts):
                yield Relation(
                    told.statement.subject.entity.id,
                    told.statement.predicate,
                    told.statement.object.entity.id,
                    told.statement.sign,
                    told.negated,
                    told.hedged,
                    round(told.confidence, 3),
                    told.cue,
                    told.source,
                    told.event,
                    next(iter(species)) if len(species) == 1 else None,
                    told.statement.aspect,
                    section,
                )
