"""UMLS-typed relations. Patterns, events and pair heads propose; types veto; agreement decides."""

from collections.abc import Iterator

from extract.notes import Passage
from extract.relations import from_events, from_heads, from_patterns
from extract.relations.proposals import decide
from kg.records import Relation


def find_relations(passage: Passage) -> Iterator[Relation]:
    learned = from_heads.propose(passage)
    for place, sentence in enumerate(passage.sentences):
        if len(sentence.mentions) > 1:
            species = {m.entity.concept.id for m in sentence.mentions if m.type == "species"}
            yield from decide(
                [*from_patterns.propose(sentence), *from_events.propose(sentence), *learned[place]],
                species.pop() if len(species) == 1 else None,
            )
