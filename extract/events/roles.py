"""Which entity types can fill each role of each type of event."""

from collections.abc import Collection
from functools import cache

from extract.encoder.labels import MODIFICATIONS, QUESTIONS, REGULATIONS
from kg.schema import MOLECULES

MODIFYING = (*MODIFICATIONS, "Protein_modification")
MOVEMENTS = ("Localization", "Metastasis")
# These say something on their own, as "apoptosis" does.
PROCESSES = frozenset(
    "Cell_death Cell_differentiation Cell_transformation Carcinogenesis Blood_vessel_development "
    "Metastasis Glycolysis".split()
)
# These need no theme, though the rest say too little alone: "the Wnt pathway", "given aspirin".
SELF_CONTAINED = PROCESSES | {"Cell_proliferation", "Infection", "Pathway", "Planned_process"}

_ANATOMY = ("cell", "cellular_component", "tissue", "body_part")
# A tumour is a disease, and also a mass of cells that grows, invades and holds vessels.
_MASSES = (*_ANATOMY, "disease")
_THEMES: dict[str, Collection[str]] = {
    **dict.fromkeys(("Gene_expression", "Transcription", "Translation"), ("gene",)),
    "Mutation": ("gene", "cellular_component"),
    **dict.fromkeys((*MODIFYING, "Protein_processing", "Protein_catabolism"), MOLECULES),
    **dict.fromkeys(("Metabolism", "Synthesis", "Conversion"), MOLECULES),
    **dict.fromkeys(("Binding", "Dissociation"), (*MOLECULES, *_ANATOMY)),
    "Localization": (*MOLECULES, *_MASSES),
    **dict.fromkeys(("Cell_proliferation", "Cell_differentiation", "Cell_death"), ("cell",)),
    "Cell_transformation": ("cell",),
    "Blood_vessel_development": ("tissue", "body_part"),
    **dict.fromkeys(("Metastasis", "Carcinogenesis"), ("cell", "tissue", "disease")),
    "Glycolysis": (),
    "Planned_process": (*_MASSES, "gene", "species"),
    "Death": (*_ANATOMY, "species"),
    **dict.fromkeys(("Growth", "Development", "Breakdown", "Remodeling"), _MASSES),
}
_WITH_SITES = (*MODIFYING, "Binding", "Mutation", "Protein_processing")
_SITES = (*MOLECULES, "variant")


@cache
def can_hold(event: str, entity_type: str) -> bool:
    return any(fits(event, role, entity_type) for role in QUESTIONS["role"][1:])


def fits(event: str, role: str, entity_type: str | None) -> bool:
    """`entity_type` is None for an event, which only a regulation can hold."""
    if entity_type is None:
        return event in REGULATIONS and role in ("Theme", "Cause")
    if role.endswith("Site"):
        sited = event in REGULATIONS or (role == "Site" and event in _WITH_SITES)
        return sited and entity_type in _SITES
    if event in REGULATIONS:
        return role in ("Theme", "Cause") and entity_type != "population"
    match role:
        case "Theme":
            return entity_type in _THEMES.get(event, (entity_type,))
        case "Cause":
            return event in MODIFYING and entity_type in MOLECULES
        case "FromLoc" | "ToLoc":
            return event in MOVEMENTS and entity_type in _MASSES
        case "AtLoc":
            return event in (*PROCESSES, *MOVEMENTS, "Mutation") and entity_type in _MASSES
        case "Instrument":
            return event == "Planned_process" and entity_type in (*MOLECULES, "cell", "species")
        case "Participant" if event == "Infection":
            return entity_type == "species"
        case "Participant":
            return event == "Pathway" and entity_type in MOLECULES
    return event in ("Binding", "Dissociation", "Conversion") and entity_type in MOLECULES
