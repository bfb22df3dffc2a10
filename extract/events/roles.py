"""Which entity types can fill each role of each type of event."""

from collections.abc import Collection

from extract.encoder.labels import MODIFICATIONS, REGULATIONS

_GENES = ("gene",)
_MOLECULES = ("gene", "drug", "metabolite", "chemical")
_ANATOMY = ("cell", "cellular_component", "tissue", "body_part")
_THEMES: dict[str, Collection[str]] = {
    **dict.fromkeys(("Gene_expression", "Transcription", "Translation", "Mutation"), _GENES),
    **dict.fromkeys((*MODIFICATIONS, "Protein_processing", "Protein_catabolism"), _MOLECULES),
    **dict.fromkeys(("Metabolism", "Synthesis", "Conversion"), _MOLECULES),
    **dict.fromkeys(("Binding", "Dissociation", "Localization"), (*_MOLECULES, *_ANATOMY)),
    **dict.fromkeys(("Cell_proliferation", "Cell_differentiation", "Cell_death"), ("cell",)),
    "Death": (*_ANATOMY, "species"),
    **dict.fromkeys(("Growth", "Development", "Breakdown", "Remodeling"), (*_ANATOMY, "disease")),
}
# These say something with no theme: "apoptosis", "the Wnt pathway", "given aspirin".
SELF_CONTAINED = frozenset(
    "Cell_death Cell_proliferation Cell_differentiation Cell_transformation Carcinogenesis "
    "Blood_vessel_development Metastasis Glycolysis Infection Pathway Planned_process".split()
)


def fits(event: str, role: str, entity_type: str | None) -> bool:
    """`entity_type` is None for an event, which only a regulation can hold."""
    if event in REGULATIONS:
        return role in ("Theme", "Cause") and entity_type != "population"
    if role == "Theme":
        return entity_type is not None and entity_type in _THEMES.get(event, (entity_type,))
    if role == "Cause":
        return event in MODIFICATIONS and entity_type in _MOLECULES
    if role.endswith("Loc"):
        return entity_type in _ANATOMY
    return entity_type in _MOLECULES or (event == "Infection" and entity_type == "species")
