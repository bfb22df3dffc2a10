"""A record's MeSH headings as concepts."""

from collections.abc import Iterable

from kg.records import Concept, Heading
from kg.vocabulary import Lexicon
from kg.vocabulary.names import key

# Indexers add these to every paper that they apply to, so they say nothing of its subject.
_CHECK_TAGS = frozenset(
    map(
        key,
        "Humans; Animals; Male; Female; Pregnancy; Infant, Newborn; Infant; Child, Preschool; "
        "Child; Adolescent; Young Adult; Adult; Middle Aged; Aged; Aged, 80 and over; Cats; "
        "Cattle; Chick Embryo; Cricetinae; Dogs; Guinea Pigs; Mice; Rabbits; Rats".split("; "),
    )
)


def heading_concepts(lexicon: Lexicon, headings: Iterable[Heading]) -> tuple[Concept, ...]:
    """Each concept once. A heading of no entity type, such as Time Factors, is left out."""
    found = (_concept(lexicon, h) for h in headings if key(h.name) not in _CHECK_TAGS)
    return tuple(dict.fromkeys(filter(None, found)))


def _concept(lexicon: Lexicon, heading: Heading) -> Concept | None:
    if heading.concept and (concept := lexicon.concept(heading.concept)):
        return concept
    # Only a descriptor will do: the heading "Rest" is not the gene.
    senses = sorted(lexicon.lookup(heading.name), key=lambda sense: sense.name != heading.name)
    concepts = filter(None, (lexicon.concept(sense.concept) for sense in senses))
    return next(filter(_is_descriptor, concepts), None)


def _is_descriptor(concept: Concept) -> bool:
    return any(curie.startswith("MESH:D") for curie in (concept.id, *concept.xrefs))
