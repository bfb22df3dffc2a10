"""Each wrong link would be a false bridge."""

import pytest


def names(found):
    return [None if e.concept.id.startswith("litbridge:") else e.concept.name for _, e in found]


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("{neutropenic|disease}", "Neutropenia"),
        ("{allergic|disease}", "Hypersensitivity"),
        ("{myocardial|tissue}", "Myocardium"),
        ("{vascular|body_part}", "Blood Vessels"),
        ("{apoptotic|biological_process}", "Apoptosis"),
        ("{proliferation|biological_process}", "Cell Proliferation"),
        ("{urine samples|tissue}", "Urine"),
        ("{damage to the spinal cord|disease}", "Spinal Cord Injuries"),
        ("{depression|disease}", "Depressive Disorder"),
        ("{primary Raynaud's|disease}", "Raynaud Disease"),
        ("{amphetamine|chemical}", "Amphetamine"),
        ("{amphetamines|chemical}", "Amphetamines"),
        ("{protein A|gene}", None),
        ("{protein C|gene}", "PROC"),
        ("{mental|body_part}", None),
        ("{cytoplasmic inclusions|cellular_component}", None),
        ("{Fe-S|gene}", None),
    ],
)
def test_a_wording_leads_to_its_concept(recognise, marked, name):
    assert names(recognise(marked))[0] == name


def test_a_name_in_full_words_is_not_drawn_to_a_broader_one_nearby(recognise):
    found = recognise("{Lung cancer|disease} is often {non-small cell lung cancer|disease}.")
    assert names(found) == ["Lung Neoplasms", "Carcinoma, Non-Small-Cell Lung"]


def test_the_bases_of_a_repeat_are_no_gene(recognise):
    found = recognise("{GAA|gene} repeats silence {FXN|gene}, if {GAA|gene} is long.")
    assert [entity.concept.name for _, entity in found if entity.concept.type == "gene"] == ["FXN"]
    assert names(recognise("{GAA|gene} breaks glycogen down."))[0] == "GAA"


def test_toxicity_is_no_node_and_needs_a_chemical_to_be_a_side_effect(recognise):
    alone, caused = (
        recognise("It has {toxicity|disease}."),
        recognise("Aspirin has {toxicity|disease}."),
    )
    assert names(alone) == [None]
    assert names(caused)[1].startswith("Drug-Related")
    assert alone[0][1].generic and caused[1][1].generic


def test_a_short_form_inside_a_longer_name_is_not_that_name(recognise):
    text = "{Phenylalanine hydroxylase (PAH) deficiency|disease} is rare. {PAH|gene} is an enzyme."
    assert recognise(text)[-1][1].concept.id == "NCBIGene:5053"


def test_a_disease_symbol_before_the_word_gene_is_the_gene(recognise):
    text = "{Neurofibromatosis 1|disease} (NF1) is common. The NF1 gene is long."
    assert [entity.concept.type for _, entity in recognise(text)] == ["disease", "disease", "gene"]


def test_a_short_form_takes_the_kind_of_its_long_forms_head(links):
    found = links("We did zorbic hysterectomy (ZH). ZH is safe.")
    assert found[-1] == ("ZH", "litbridge:procedure/zorbic_hysterectomy")


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("We saw {insulin-dependent diabetes mellitus|disease}.", "insulin"),
        ("We saw halothane-induced {hypotension|disease}.", "induced hypotension"),
        ("The pupils sat in a radius of a mile.", "pupils"),
    ],
)
def test_a_coincidence_is_no_mention(recognise, text, absent):
    assert absent not in [written for written, _ in recognise(text)]


@pytest.mark.parametrize(
    ("name", "concepts"),
    [
        ("collagen disease", ["Collagen Diseases"]),
        ("serotonin syndrome", ["Serotonin Syndrome"]),
        ("magnesium deficiency", ["Magnesium Deficiency", "Magnesium"]),
    ],
)
def test_a_molecule_that_only_names_a_disease_is_no_mention(recognise, name, concepts):
    assert names(recognise(f"We saw {{{name}|disease}}.")) == concepts
