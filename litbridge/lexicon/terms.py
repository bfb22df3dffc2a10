"""What the readers of all vocabularies produce."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from kg.vocabulary.names import key, uninverted
from kg.vocabulary.semantic_types import kind

# Whose id and label a concept takes, and whose sense of a name comes first. SCR stands for
# MeSH's supplementary concept records.
SOURCES = (
    *("NCBIGene", "MESH", "FPLX", "SCR", "MONDO", "DOID", "HP", "CHEBI", "GO", "CL", "UBERON"),
    *("NCBITaxon", "Cellosaurus"),
)


@dataclass(eq=False)
class Term:
    """One vocabulary's record of a concept. Its first name is its label."""

    id: str
    names: list[str]
    type: str
    semantic_types: tuple[str, ...] = ()
    parents: list[str] = field(default_factory=list)
    # Ids that the vocabulary gives for the same thing.
    xrefs: list[str] = field(default_factory=list)
    # Names that a curated list gives to this term.
    claimed: list[str] = field(default_factory=list)
    # A chemical's ChEBI roles, by name, each with the names of its broader roles.
    roles: Mapping[str, frozenset[str]] = field(default_factory=dict)
    # The symbols of a human gene's counterparts in mouse and rat.
    orthologues: Sequence[str] = ()
    # For MeSH's record of a human, mouse or rat protein: which of the three.
    organism: str | None = None

    @property
    def label(self) -> str:
        return self.names[0]

    @cached_property
    def keys(self) -> list[str]:
        return [key(name) for name in self.names]

    @cached_property
    def labels(self) -> set[str]:
        """The keys of the label, as an index writes it and as people do."""
        return {self.keys[0], key(uninverted(self.label))}

    @cached_property
    def source(self) -> str:
        return "SCR" if self.id.startswith("MESH:C") else self.id.partition(":")[0]

    @property
    def kind(self) -> str:
        return kind(self.type)


def lineages(parents: Mapping[str, Sequence[str]]) -> Callable[[str], frozenset[str]]:
    """A function from an id to itself and all its ancestors, in a hierarchy without cycles."""

    @cache
    def lineage(curie: str) -> frozenset[str]:
        return frozenset({curie}).union(*map(lineage, parents.get(curie, ())))

    return lineage
