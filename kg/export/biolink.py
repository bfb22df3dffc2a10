"""Entity types and predicates in the terms of the Biolink Model."""

CATEGORIES = {
    "gene": "Gene",
    "disease": "Disease",
    "drug": "Drug",
    "metabolite": "SmallMolecule",
    "chemical": "ChemicalEntity",
    "cell": "Cell",
    "cellular_component": "CellularComponent",
    "tissue": "GrossAnatomicalStructure",
    "body_part": "GrossAnatomicalStructure",
    "molecular_function": "MolecularActivity",
    "biological_process": "BiologicalProcess",
    "variant": "SequenceVariant",
    "species": "OrganismTaxon",
    "procedure": "Procedure",
    "population": "PopulationOfIndividualOrganisms",
    "other": "NamedThing",
}

# These are `affects`, qualified as causing this aspect of the object to go this way.
EFFECTS = {
    "STIMULATES": ("activity", "increased"),
    "INHIBITS": ("activity", "decreased"),
    "AUGMENTS": ("activity_or_abundance", "increased"),
}

# Where all of an edge's claims agree on what changes, that is its aspect.
ASPECTS = {"amount": "abundance", "activity": "activity"}

_SAME_NAME = (
    "AFFECTS CAUSES COEXISTS_WITH DIAGNOSES DISRUPTS INTERACTS_WITH LOCATION_OF MANIFESTATION_OF "
    "OCCURS_IN PART_OF PRECEDES PRODUCES"
)

# Any other predicate is `related_to`.
PREDICATES = {
    **{predicate: predicate.lower() for predicate in _SAME_NAME.split()},
    **dict.fromkeys(EFFECTS, "affects"),
    # Biolink's plain `treats` needs stronger evidence than a mined sentence.
    "TREATS": "treats_or_applied_or_studied_to_treat",
    "PREVENTS": "preventative_for_condition",
    "PREDISPOSES": "predisposes_to_condition",
    "COMPLICATES": "exacerbates_condition",
    "ISA": "subclass_of",
    "PROCESS_OF": "occurs_in",
    "USES": "has_input",
    "CONVERTS_TO": "derives_into",
    "SAME_AS": "close_match",
}
