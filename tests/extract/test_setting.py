import pytest

from extract.relations.setting import part_at
from kg.records import Section


@pytest.mark.parametrize(
    ("label", "part"),
    [
        ("OBJECTIVE", "background"),
        ("PATIENTS AND METHODS", "methods"),
        ("MAIN OUTCOME MEASURES", "methods"),
        ("METHODS AND RESULTS", "results"),
        ("CONCLUSIONS AND RELEVANCE", "conclusions"),
        ("FUNDING", None),
    ],
)
def test_a_heading_stands_for_one_of_four_parts(label, part):
    assert part_at([Section(label, 5, 9)], 5) == part


def test_a_relation_has_the_part_that_its_sentence_lies_in(annotate):
    text = "Aspirin inhibits PTGS1. Imatinib inhibits ABL1."
    found = annotate(text, sections=(Section("FINDINGS", 24, len(text)),)).relations
    assert [relation.section for relation in found] == [None, "results"]


@pytest.mark.parametrize(
    ("text", "species"),
    [
        ("Imatinib inhibits ABL1.", None),
        ("We studied rats. Imatinib inhibits ABL1 in mice.", "NCBITaxon:10090"),
        ("We studied rats. Imatinib inhibits ABL1.", "NCBITaxon:10116"),
        ("We studied 40 patients. Imatinib inhibits ABL1.", "NCBITaxon:9606"),
        ("We studied rats and mice. Imatinib inhibits ABL1.", None),
    ],
)
def test_the_species_is_the_sentences_or_else_the_documents_only_one(annotate, text, species):
    [found] = [r for r in annotate(text).relations if r.predicate == "INHIBITS"]
    assert found.species == species
