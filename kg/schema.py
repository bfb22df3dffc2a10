"""The fixed names of the graph: entity types, and predicates with their hierarchy."""

ENTITY_TYPES = (
    "gene",
    "disease",
    "drug",
    "metabolite",
    "chemical",
    "cell",
    "cellular_component",
    "tissue",
    "body_part",
    "molecular_function",
    "biological_process",
    "variant",
    "species",
    "procedure",
    "population",
)
COMPOUNDS = frozenset({"drug", "metabolite", "chemical"})
MOLECULES = COMPOUNDS | {"gene"}

# The UMLS Semantic Network's 54 relations, with SemMedDB's additions placed among them.
_NARROWER = {
    "ASSOCIATED_WITH": "PHYSICALLY_RELATED_TO SPATIALLY_RELATED_TO FUNCTIONALLY_RELATED_TO "
    "TEMPORALLY_RELATED_TO CONCEPTUALLY_RELATED_TO",
    "PHYSICALLY_RELATED_TO": "PART_OF CONSISTS_OF CONTAINS CONNECTED_TO INTERCONNECTS BRANCH_OF "
    "TRIBUTARY_OF INGREDIENT_OF",
    "SPATIALLY_RELATED_TO": "LOCATION_OF ADJACENT_TO SURROUNDS TRAVERSES",
    "FUNCTIONALLY_RELATED_TO": "AFFECTS BRINGS_ABOUT PERFORMS OCCURS_IN USES MANIFESTATION_OF "
    "INDICATES RESULT_OF ADMINISTERED_TO CONVERTS_TO",
    "AFFECTS": "MANAGES TREATS DISRUPTS COMPLICATES INTERACTS_WITH PREVENTS AUGMENTS PREDISPOSES",
    "INTERACTS_WITH": "STIMULATES INHIBITS",
    "BRINGS_ABOUT": "PRODUCES CAUSES",
    "PERFORMS": "CARRIES_OUT EXHIBITS PRACTICES",
    "OCCURS_IN": "PROCESS_OF",
    "TEMPORALLY_RELATED_TO": "CO_OCCURS_WITH PRECEDES COEXISTS_WITH",
    "CONCEPTUALLY_RELATED_TO": "EVALUATION_OF DEGREE_OF ANALYZES MEASUREMENT_OF MEASURES DIAGNOSES "
    "PROPERTY_OF DERIVATIVE_OF DEVELOPMENTAL_FORM_OF METHOD_OF CONCEPTUAL_PART_OF ISSUE_IN "
    "COMPARED_WITH",
    "ANALYZES": "ASSESSES_EFFECT_OF",
    "COMPARED_WITH": "HIGHER_THAN LOWER_THAN SAME_AS",
}

PREDICATES = ("ISA", "ASSOCIATED_WITH", *" ".join(_NARROWER.values()).split())

# Stated of two concepts in no particular order.
SYMMETRIC = frozenset(
    "INTERACTS_WITH COEXISTS_WITH CO_OCCURS_WITH COMPARED_WITH SAME_AS ADJACENT_TO "
    "CONNECTED_TO".split()
)

_SIGNS = {
    **dict.fromkeys(("STIMULATES", "AUGMENTS", "CAUSES", "PREDISPOSES", "PRODUCES"), 1),
    **dict.fromkeys(("INHIBITS", "DISRUPTS", "TREATS", "PREVENTS"), -1),
    "COMPLICATES": 1,
}


def sign(predicate: str) -> int:
    """1 if the subject makes more of the object, -1 if less, and 0 if the predicate is silent."""
    return _SIGNS.get(predicate, 0)


def with_narrower(predicate: str) -> set[str]:
    """The predicate and all below it, so that `AFFECTS` also finds `TREATS`."""
    return {predicate}.union(*map(with_narrower, _NARROWER.get(predicate, "").split()))
