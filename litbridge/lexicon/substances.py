"""Tells drugs and metabolites from other chemicals, by ChEBI's roles and by a drug name's stem."""

import re
from collections.abc import Sequence
from functools import cache

from litbridge.lexicon import rules
from litbridge.lexicon.terms import Term

# ChEBI files these under "drug", yet gives them to hundreds of foods and laboratory compounds.
_EXPERIMENTAL_ROLES = {
    *("antineoplastic agent", "geroprotector", "nutraceutical", "antiplasmodial drug"),
    *("neuroprotective agent", "hepatoprotective agent", "cardioprotective agent"),
    *("angiogenesis inhibitor", "melanin synthesis inhibitor", "photosensitizing agent"),
    *("antileishmanial agent", "trypanocidal drug", "antiseptic drug", "diagnostic agent"),
}
_NOT_MEDICINAL = {"solvent", "reagent", "dye", "agrochemical", "herbicide", "mycotoxin"}
_FOREIGN = "xenobiotic metabolite"
_ENDOGENOUS = {"human metabolite", "fundamental metabolite"}
# These say where a substance has been found, which a medicine is too.
_DETECTED = {"human blood serum metabolite", "human urinary metabolite"}
_ADDED_SEMANTIC_TYPE = {"drug": "phsu", "metabolite": "bacs"}


def classify(group: Sequence[Term]) -> tuple[str, tuple[str, ...]]:
    """The entity type and semantic types of a concept whose leading term comes first."""
    head = group[0]
    type_ = _substance_type(group) or head.type
    if type_ != head.type and type_ in _ADDED_SEMANTIC_TYPE:
        return type_, tuple(dict.fromkeys((*head.semantic_types, _ADDED_SEMANTIC_TYPE[type_])))
    return type_, head.semantic_types


def _substance_type(group: Sequence[Term]) -> str | None:
    head = group[0]
    if head.source not in ("MESH", "SCR", "CHEBI") or head.kind not in ("chemical", "gene"):
        return None
    if head.source == "MESH" and head.label in _exceptions():
        return _exceptions()[head.label]
    roles = {role: broader for term in group for role, broader in term.roles.items()}
    every = set[str]().union(*roles.values())
    uses = {role for role, broader in roles.items() if "drug" in broader}
    ruled_out = every & _NOT_MEDICINAL and not any(use.endswith(" drug") for use in uses)
    if not head.organism and not ruled_out and _has_drug_name(group):
        return "drug"
    if head.kind == "gene":
        return None
    made = {role for role, above in roles.items() if above & _ENDOGENOUS and _FOREIGN not in above}
    if made - _DETECTED if "xenobiotic" in roles else made:
        return None if "elii" in head.semantic_types else "metabolite"
    if uses - _EXPERIMENTAL_ROLES and not ruled_out:
        return "drug"
    # MeSH seldom gives a synthetic anticancer agent a heading of its own before it is in use.
    if head.source == "MESH" and "antineoplastic agent" in uses and "plant metabolite" not in every:
        return "drug"
    # Below a metabolite or a class of small drugs, most records are synthetic analogues.
    systematic = "orch" in head.semantic_types and re.search(r"\d", head.label)
    return (
        "chemical" if head.source == "SCR" and (head.type == "metabolite" or systematic) else None
    )


def _has_drug_name(group: Sequence[Term]) -> bool:
    """Whether a label is a nonproprietary name, alone or with its salt or ester."""
    for term in group:
        name, *rest = term.label.lower().split()
        salt = all(word.endswith(("ate", "ide", "ium", "il", "alfa")) for word in rest)
        if (
            name.isalpha()
            and len(name) > 6
            and (salt or name.endswith("mab"))
            and _stems().search(name)
        ):
            return True
    return False


@cache
def _stems() -> re.Pattern[str]:
    stems = (stem for (line,) in rules.rows("drug_stems.txt") for stem in line.split())
    return re.compile(f"({'|'.join(stems)})$")


@cache
def _exceptions() -> dict[str, str]:
    table = rules.rows("substances.tsv")
    return {heading: type_ for type_, headings in table for heading in headings.split("|")}
