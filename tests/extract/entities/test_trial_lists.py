import pytest

from extract.entities import Recogniser
from kg.records import Document
from kg.vocabulary import default_lexicon


@pytest.fixture(scope="module")
def listed():
    recogniser = Recogniser(default_lexicon())
    return lambda **lists: [
        (role, concept.name) for role, concept in recogniser.listed(Document("1", "", **lists))
    ]


@pytest.mark.parametrize(
    ("name", "concepts"),
    [
        ("Pneumonia, Viral", ["Pneumonia, Viral"]),
        ("Coronavirus Disease 2019 (COVID-19)", ["COVID-19"]),
        ("Adults With Asthma and Obesity", ["Asthma", "Obesity"]),
        ("Coronavirus Disease (COVID-19)", ["COVID-19"]),
        ("Healthy Volunteers", []),
        ("Zorbic, Human", []),
    ],
)
def test_conditions(listed, name, concepts):
    assert listed(conditions=(name,)) == [("condition", concept) for concept in concepts]


@pytest.mark.parametrize(
    ("name", "concepts"),
    [
        ("Hydroxychloroquine 200 mg + Azithromycin", ["Hydroxychloroquine", "Azithromycin"]),
        ("Aspirin plus placebo", ["Aspirin"]),
        ("Placebo for aspirin", []),
        ("Zorbalimab", ["zorbalimab"]),
        ("ZXQ-1234 high dose", ["ZXQ1234"]),
        ("Asthma questionnaire", []),
    ],
)
def test_interventions(listed, name, concepts):
    assert listed(interventions=(name,)) == [("intervention", concept) for concept in concepts]


def test_exclusion_criteria_have_their_own_role(listed):
    found = listed(conditions=("Asthma", "asthma"), exclusions=("Known epilepsy.",))
    assert found == [("condition", "Asthma"), ("exclusion", "Epilepsy")]
