import pytest

from kg.discovery.grammar import agreeing, spoken

PLURAL = """
Fish Oils; Reactive Oxygen Species; NSAIDs; MicroRNAs; T-Lymphocytes; Receptors, Dopamine D1
Fatty Acids, Omega-3; Prostaglandins E; Phospholipases A2; Islets of Langerhans; beta-Glucans
Head and Neck Neoplasms; Estrogens; Oncogenes; Mitochondria; Mice, Inbred C3H; Kidney Calculi
"""
SINGULAR = """
Aspirin; Diabetes Mellitus; Diabetes, Gestational; Psoriasis; Apoptosis; Oxidative Stress; KRAS
Fas; c-Fos; AIDS; Pancreas; Measles; Candida albicans; Pseudomonas; Streptococcus pyogenes
Bronchiolitis Obliterans; Graves Disease; Parkinson's; Vitamin D; Carcinoma of the Lungs
Lupus Erythematosus, Systemic; Leukemia; Collagen; Hepatitis B; Homo sapiens; Asbestos
"""


@pytest.mark.parametrize(("names", "verb"), [(PLURAL, "lead to"), (SINGULAR, "leads to")])
def test_a_verb_agrees_with_a_name(names, verb):
    listed = names.strip().replace("\n", "; ").split("; ")
    assert [name for name in listed if agreeing("lead to", name) != verb] == []


def test_only_an_inverted_name_is_turned_round():
    assert spoken("Diabetes Mellitus, Type 2") == "Type 2 Diabetes Mellitus"
    for name in ("Hand, Foot and Mouth Disease", "Artemether, Lumefantrine Drug Combination"):
        assert spoken(name) == name
