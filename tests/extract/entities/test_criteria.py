import pytest

from extract.entities.criteria import excluded_places
from kg.records import Document


@pytest.mark.parametrize(
    "marked",
    [
        "Exclusion criteria:[ Pregnancy, GFR below 1.73 m2]. Sample size: 12.",
        "EXCLUSION CRITERIA FOR ADULTS:[ 1. Asthma. 2. Gout. iii. Acne]. Design: open.",
        "Exclusions:[ * Asthma. * Gout ]Inclusion criteria: eczema.",
        "Notable exclusion criteria include[ asthma and gout]. Aspirin is given.",
        "The exclusion criteria are[ asthma and gout]\n\nAspirin is given.",
        "Those with none of the exclusion criteria are randomised to ivermectin.",
        "Inclusion and exclusion criteria: adults with asthma.",
        "The exclusion of bacterial infection takes days.",
    ],
)
def test_where_a_trials_text_lists_them(marked):
    text = marked.replace("[", "").replace("]", "")
    places = [(marked.index("["), marked.index("]") - 1)] if "[" in marked else []
    assert excluded_places(Document("1", text, layer="trials")) == places


def test_what_they_name_is_marked_and_states_nothing(annotate):
    text = "Aspirin in migraine. Exclusion criteria: asthma caused by aspirin. Pain is scored."
    trial = annotate(text, layer="trials")
    assert [entity.concept.name for entity in trial.entities] == [
        "Aspirin",
        "Migraine Disorders",
        "Pain",
    ]
    assert ("exclusion", "Asthma") in [(role, concept.name) for role, concept in trial.listed]
    assert not any(relation.predicate == "CAUSES" for relation in trial.relations)
