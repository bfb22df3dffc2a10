"""Entities that come with a record. Their spans and types stand as given."""

from dataclasses import replace

from extract.entities.definitions import Definitions
from extract.entities.linking import Linker
from extract.entities.mentions import Mention, kind_of
from extract.entities.unlinked import unlinked_concept
from kg.records import GivenEntity, Span
from kg.schema import ENTITY_TYPES
from kg.vocabulary import semantic_types


def given_mention(given: GivenEntity, linker: Linker, definitions: Definitions) -> Mention:
    name = definitions.spelled_out(Span(given.start, given.end))
    if given.type in ENTITY_TYPES:
        type_, semantic_type = given.type, None
    else:
        semantic_type = semantic_types.abbreviation(given.type)
        # Semantic types such as Geographic Area fall under no entity type.
        type_ = semantic_types.entity_type(given.type) or semantic_type or given.type
    if given.concept:
        concept = linker.lexicon.concept(given.concept)
    else:
        concept = linker.link(name, kind_of(type_))
    if concept is None and given.type == "variant" and not given.concept:
        # Its normal form and its gene are found as for any other variant.
        return Mention(given.start, given.end, "variant", None)
    if concept is None:
        concept = unlinked_concept(linker.lexicon, name, type_)
        concept = replace(concept, id=given.concept or concept.id)
    stated = (semantic_type,) if semantic_type else concept.semantic_types
    concept = replace(concept, type=type_, semantic_types=stated)
    return Mention(given.start, given.end, kind_of(type_), concept)
