"""UMLS semantic types, and the entity type that each falls under."""

import csv
from functools import cache
from importlib.resources import files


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
