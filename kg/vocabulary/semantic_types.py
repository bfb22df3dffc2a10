"""UMLS semantic types, and the entity type that each falls under."""

import csv
from functools import cache
from importlib.resources import files

# Types that two vocabularies may give to the same thing.
_KINDS = {
    **dict.fromkeys(("drug", "metabolite"), "chemical"),
    "tissue": "body_part",
    "molecular_function": "biological_process",
}
# A stated mapping may cross these borders, on which vocabularies disagree.
_NEIGHBOURS = [{"chemical", "gene"}, {"gene", "cellular_component"}]


def kind(type_: str) -> str:
    return _KINDS.get(type_, type_)


def may_be_one(type_: str, other: str) -> bool:
    """Whether terms of these entity types can be the same concept."""
    kinds = {kind(type_), kind(other)}
    return len(kinds) == 1 or kinds in _NEIGHBOURS


def entity_type(semantic_type: str) -> str | None:
    """The entity type of a semantic type's name, abbreviation or TUI, if it has one."""
    return _by_spelling().get(semantic_type.lower(), {}).get("entity_type") or None


def abbreviation(semantic_type: str) -> str | None:
    """`dsyn` for "Disease or Syndrome", "T047" or "dsyn"."""
    return _by_spelling().get(semantic_type.lower(), {}).get("abbreviation")


@cache
def _by_spelling() -> dict[str, dict[str, str]]:
    lines = (files(__package__) / "semantic_types.tsv").read_text("utf-8").splitlines()
    return {
        row[column].lower(): row
        for row in csv.DictReader(lines, delimiter="\t")
        for column in ("tui", "abbreviation", "name")
    }
