import pytest
from hypothesis import given
from hypothesis import strategies as st

from extract.abbreviations import find_abbreviations, is_balanced


def pairs(text):
    return [tuple(text[start:end] for start, end in pair) for pair in find_abbreviations(text)]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("Pulmonary hypertension (PH) is often fatal.", "PH", "Pulmonary hypertension"),
        ("We sorted dendritic cells (DCs).", "DCs", "dendritic cells"),
        ("An attack of acute asthma (AA) followed.", "AA", "acute asthma"),
        ("Levels of tumour necrosis factor α (TNF-α) rose.", "TNF-α", "tumour necrosis factor α"),
        ("They took fish oil [FO; n = 12] daily.", "FO", "fish oil"),
        ("They took fish oil(FO) daily.", "FO", "fish oil"),
        ("They took fish\u00a0oil\u00a0(FO) daily.", "FO", "fish\u00a0oil"),
        ("We gave N-acetylcysteine (NAC, 5 mg).", "NAC", "N-acetylcysteine"),
        ("Rats got 5-hydroxytryptamine (5-HT).", "5-HT", "5-hydroxytryptamine"),
        ("In diabetes type 2 (T2D) it rose.", "T2D", "diabetes type 2"),
        ("ALS (amyotrophic lateral sclerosis) is rare.", "ALS", "amyotrophic lateral sclerosis"),
    ],
)
def test_finds_a_definition(text, short, long):
    assert pairs(text) == [(short, long)]


def test_nested_brackets_and_list_markers_give_no_junk():
    text = (
        "We measured (i) poly(ADP-ribose) polymerase 1 (PARP1) and (ii) cytokines "
        "(such as interleukin 6 (IL-6))."
    )
    assert pairs(text) == [("PARP1", "poly(ADP-ribose) polymerase 1"), ("IL-6", "interleukin 6")]


@pytest.mark.parametrize(
    "text",
    [
        "Pain fell in patients (P < 0.05).",
        "Flow increased greatly (Fig. 2).",
        "We used a poly(A) tail.",
        "It binds calcium. Apples (CA) do not.",
        "Cells of donors (n=3) and myotonic dystrophy type 1 (DM1) grew.",
        "Cells of donors (12%) and myotonic dystrophy type 1 (DM1) grew.",
        "Some were without MCI (N-MCI; n = 18).",
        "Unclosed (bracket and stray ) ] ones (",
    ],
)
def test_other_brackets_define_nothing(text):
    assert pairs(text) == []


@given(
    st.lists(st.sampled_from([*"()[]AaBb1αİ\u0301ͅ-,.;' \n", "alpha beta ", "(AB)"])).map("".join)
)
def test_forms_are_balanced_stretches_of_any_text(text):
    assert all(form and is_balanced(form) for pair in pairs(text) for form in pair)
