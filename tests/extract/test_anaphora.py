import pytest

from kg.workspace.rows import tabulate
from tests.extract.test_relations import cases, relations


@cases("""
Imatinib is widely used. This drug inhibits ABL1. => Imatinib INHIBITS ABL1
Imatinib is widely used. The drug inhibits ABL1. => Imatinib INHIBITS ABL1
AKT1 and MTOR were measured. Wortmannin inhibits these kinases. => Wortmannin INHIBITS AKT1; Wortmannin INHIBITS MTOR
Metformin is cheap, and it activates PRKAA1. => Metformin STIMULATES PRKAA1
TP53 is well studied. Its expression is induced by doxorubicin. => doxorubicin STIMULATES TP53
""")  # noqa: E501
def test_a_clear_anaphor_stands_for_its_antecedent(annotate, sentence, expected):
    assert {*relations(annotate(sentence))} == {*expected.split("; ")}


@pytest.mark.parametrize(
    "text",
    [
        "Aspirin and warfarin were given. This drug inhibits PTGS1.",
        "Aspirin was given. These drugs inhibit PTGS1.",
        "Aspirin was given. The trial ended early. This drug inhibits PTGS1.",
        "Aspirin was given. The extract was dried, and it inhibited PTGS1.",
        "Aspirin is cheap. It is important to inhibit PTGS1.",
    ],
)
def test_an_unclear_one_states_nothing(annotate, text):
    assert annotate(text).relations == ()


def test_the_claim_quotes_the_antecedents_sentence_too(annotate):
    text = "Imatinib is widely used. This drug inhibits ABL1."
    assert tabulate([annotate(f"{text} We agree.")])["claims"]["sentence"].to_list() == [text]
