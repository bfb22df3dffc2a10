"""What becomes of the encoder's spans."""

import pytest


def written(found):
    return [name for name, entity in found if not entity.nested]


def test_an_unlisted_name_tagged_rarely_or_weakly_is_dropped(recognise):
    assert written(recognise("{ZXQ-12|gene.7} rose.")) == ["ZXQ-12"]
    assert written(recognise("{ZXQ-12|gene.5} rose.")) == []
    assert written(recognise("{ZXQ-12|gene} rose in wards ZXQ-12 and ZXQ-12.")) == []


def test_a_doubted_span_leaves_the_listed_name_inside_it(links):
    assert links("We saw {odd seizures|disease.6}.") == [("seizures", "MESH:D012640")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("We gave {[3H]spiperone|chemical}.", "spiperone"),
        ("In {DAT(-/-)|gene} ones.", "DAT"),
        ("In {prolactin-induced|gene} ones.", "prolactin"),
        ("We saw {zorbic quellitis in|disease} them.", "zorbic quellitis"),
        ("We gave {zorbin(II|chemical}).", "zorbin(II)"),
        ("We gave ({zorbin)|chemical}.", "zorbin"),
    ],
)
def test_a_span_is_cut_to_the_name(recognise, text, name):
    assert written(recognise(text)) == [name]


@pytest.mark.parametrize(
    "marked",
    [
        "{cells|cell}",
        "{tissue|tissue}",
        "{peripheral|body_part}",
        "{expression|biological_process}",
    ],
)
def test_a_bare_word_is_generic(recognise, marked):
    assert [entity.generic for _, entity in recognise(f"Then {marked} changed.")] == [True]


@pytest.mark.parametrize(
    ("text", "semantic_type"),
    [("{zorbic tumours|tissue}", "neop"), ("{zorbic lesions|tissue}", "anab")],
)
def test_a_growth_tagged_as_tissue_is_a_disease(recognise, text, semantic_type):
    concept = recognise(text)[0][1].concept
    assert (concept.type, concept.semantic_types) == ("disease", (semantic_type,))


def test_a_span_tagged_as_tissue_and_disease_is_one_disease(links):
    assert links("{melanoma|disease}", also=[(0, 8, "tissue")]) == [("melanoma", "MESH:D008545")]


def test_a_named_disease_outranks_its_cells(recognise):
    assert written(recognise("{glioma|disease} cells", also=[(0, 12, "cell")])) == ["glioma"]
    found = recognise("zorbic {tumour|disease} cells", also=[(0, 19, "cell")])
    assert written(found) == ["zorbic tumour cells"]


def test_an_unlisted_name_keeps_its_site(recognise):
    found = recognise("{zorbic retinal ache|disease}", also=[(7, 14, "body_part")])
    assert ("Retina", True) in [(entity.concept.name, entity.nested) for _, entity in found]
