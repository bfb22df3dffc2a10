"""Another graph's concepts as ours."""

from kg.records import Concept
from kg.schema import COMPOUNDS, ENTITY_TYPES
from kg.vocabulary import Lexicon, semantic_types
from loaders.graphs.statements import End


def link(end: End, lexicon: Lexicon) -> Concept:
    """The concept with one of its ids, or else with its very name, or else one of its own."""
    if concept := next(filter(None, map(lexicon.concept, end.ids)), None):
        return concept
    type = end.type if end.type in ENTITY_TYPES else semantic_types.entity_type(end.type)
    alike = COMPOUNDS if type in COMPOUNDS else {type}
    # An id that the lexicon lacks names another species' gene, or a variant that it does not list.
    senses = lexicon.lookup(end.name) if end.ids[0].startswith(("UMLS:", "MESH:")) else ()
    for sense in sorted(senses, key=lambda sense: not sense.preferred):
        same = sense.name.casefold() == end.name.casefold() and not sense.doubtful
        # Vocabularies disagree on types, so a preferred name is enough. But Rest is not REST.
        trusted = sense.preferred and (sense.type != "gene" or sense.name == end.name)
        fits = same and (trusted or sense.type in alike)
        if fits and (concept := lexicon.concept(sense.concept)):
            return concept
    own, *xrefs = end.ids
    kinds = filter(None, [semantic_types.abbreviation(end.type)])
    return Concept(own, end.name or own, type or "other", (), tuple(kinds), tuple(xrefs))
