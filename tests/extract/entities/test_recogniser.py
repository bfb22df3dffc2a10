from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extract.encoder.labels import ENTITY_KINDS
from extract.entities import Recogniser
from kg.errors import LitbridgeError
from kg.records import Document, GivenEntity, Heading
from kg.vocabulary import default_lexicon

IL1A, IL1B, PTGS2, TP53 = "NCBIGene:3552", "NCBIGene:3553", "NCBIGene:5743", "NCBIGene:7157"
ASPIRIN, MAGNESIUM, PH = "MESH:D001241", "MESH:D008274", "MESH:D006976"
PIECES = [
    *"() -/,.β2\n\u0301",
    " and ",
    "no ",
    "IL-",
    "lung ",
    "cancer",
    " (LC)",
    "LCs",
    "BRAF",
    "V600E",
]
WITH_DICTIONARY = pytest.mark.parametrize("mode", ["dictionary", "both"])


@WITH_DICTIONARY
def test_greek_letters_match_their_names(links, mode):
    text = "{IL-1β|gene}, {IL-1beta|gene} and {IL‑1 beta|gene} were assayed, as was {IL-1α|gene}."
    expected = [("IL-1β", IL1B), ("IL-1beta", IL1B), ("IL‑1 beta", IL1B), ("IL-1α", IL1A)]
    assert links(text, mode) == expected


@WITH_DICTIONARY
def test_ordinary_words_are_genes_only_as_symbols(recognise, mode):
    text = (
        "The impact of rest was large in this set. REST represses {BDNF|gene}, and WAS is mutated."
    )
    genes = [written for written, e in recognise(text, mode) if e.concept.type == "gene"]
    assert genes == ["REST", "BDNF", "WAS"]


@WITH_DICTIONARY
def test_capitals_mean_nothing_in_a_title_in_upper_case(links, mode):
    assert links("THE IMPACT OF THIS SET WAS LARGE.", mode) == []


def test_aliases_give_one_node(links):
    text = "{cyclooxygenase 2|gene}, also named {prostaglandin-endoperoxide synthase 2|gene}"
    assert [concept for _, concept in links(text)] == [PTGS2, PTGS2]


@pytest.mark.parametrize("name", ["Trp53", "human p53", "p53 protein", "TP53 gene", "TP53*2"])
def test_a_gene_of_any_mammal_in_any_wording_is_the_human_gene(links, name):
    assert links(f"We studied {{{name}|gene}}.") == [(name, TP53)]


def test_the_dictionary_leads_on_processes_and_fills_gaps(links):
    assert links("Fish oil lowers {blood|tissue} viscosity and {platelet|cell} aggregation.") == [
        ("Fish oil", "MESH:D005395"),
        ("blood viscosity", "MESH:D001809"),
        ("platelet aggregation", "MESH:D010974"),
    ]


def test_vague_words_are_no_entities(links):
    text = (
        "It was {expressed|biological_process} on {treatment|procedure}, by {analysis|procedure}."
    )
    assert links(text) == []


def test_each_mode_uses_its_own_spans(links):
    text = "Aspirin inhibits {ZXQ-12|gene}."
    listed, tagged = ("Aspirin", ASPIRIN), ("ZXQ-12", "litbridge:gene/zxq_12")
    assert links(text, "dictionary") == [listed]
    assert links(text, "model") == [tagged]
    assert links(text, "both") == [listed, tagged]
    with pytest.raises(LitbridgeError, match="dictionary, model, both"):
        Recogniser(default_lexicon(), "neither")


def test_a_name_tagged_at_most_places_is_found_everywhere_with_one_kind(recognise):
    found = recognise(
        "{Zorbin|gene} binds {Zorbin|gene}, {Zorbin|chemical}, {Zorbin|gene} and Zorbin."
    )
    assert [entity.concept.id for _, entity in found] == ["litbridge:gene/zorbin"] * 5
    assert [entity.id for _, entity in found] == ["T1", "T2", "T3", "T4", "T5"]


def test_an_unlinked_id_has_one_name_however_it_is_spelled(recognise):
    spellings = ["ZXQ-12 tumours", "zxq 12 tumor", "ZXQ12 Tumors"]
    concepts = {recognise(f"{{{name}|disease}}")[0][1].concept for name in spellings}
    assert [(c.id, c.name) for c in concepts] == [("litbridge:disease/zxq_12_tumor", "ZXQ12 tumor")]


def test_a_near_miss_is_not_linked(links):
    assert links("We gave {asprin|chemical}.") == [("asprin", "litbridge:chemical/asprin")]


def test_a_new_medicine_is_typed_by_its_stem(recognise):
    assert recognise("We gave {zorbalimab|chemical}.")[0][1].concept.type == "drug"


@WITH_DICTIONARY
def test_a_definition_holds_for_its_document_alone(links, mode):
    text = "{Pulmonary hypertension|disease} (PH) is often fatal. We improved {PH|gene}."
    assert links(text, mode) == [("Pulmonary hypertension", PH), ("PH", PH), ("PH", PH)]
    assert links("We improved PH.", mode) == []


@WITH_DICTIONARY
def test_a_definition_holds_for_the_singular(links, mode):
    found = links("Dendritic cells (DCs) were sorted. Each DC was imaged.", mode)
    assert found == [(name, "MESH:D003713") for name in ("Dendritic cells", "DCs", "DC")]


@WITH_DICTIONARY
def test_a_short_form_of_no_entity_is_none(links, mode):
    assert links("The average change effect (ACE) was small. ACE fell.", mode) == []


def test_a_new_definition_holds_from_where_it_is_made(links):
    text = "MS is rare. Multiple sclerosis (MS) was seen by mass spectrometry (MS). MS is quick."
    meanings = [concept for written, concept in links(text) if written == "MS"]
    assert meanings == ["MESH:D009103"] * 2 + ["MESH:D013058"] * 2


def test_a_short_form_shares_an_unlinked_long_form(links):
    found = links("{Zorbic quellitis|disease} (ZQ) is rare. ZQ recurs.")
    assert [concept for _, concept in found] == ["litbridge:disease/zorbic_quellitis"] * 3


@pytest.mark.parametrize(
    ("text", "written", "names"),
    [
        ("It inhibits {MEK1/2|gene}.", "MEK1/2", ["MAP2K1", "MAP2K2"]),
        ("It inhibits {MEK1|gene}/2.", "MEK1/2", ["MAP2K1", "MAP2K2"]),
        ("It raises {IL-2|gene}, -4 and -6.", "IL-2, -4 and -6", ["IL2", "IL4", "IL6"]),
        ("It raises {IL-2|gene} and 4 more.", "IL-2", ["IL2"]),
        (
            "In lung and {breast tumours|disease}.",
            "lung and breast tumours",
            ["Lung Neoplasms", "Breast Neoplasms"],
        ),
        (
            "In type 1 and {type 2 diabetes|disease}.",
            "type 1 and type 2 diabetes",
            ["Diabetes Mellitus, Type 1", "Diabetes Mellitus, Type 2"],
        ),
        ("In {hepatitis B and C|disease}.", "hepatitis B and C", ["Hepatitis B", "Hepatitis C"]),
    ],
)
@WITH_DICTIONARY
def test_each_conjunct_is_an_entity(recognise, mode, text, written, names):
    found = [(w, entity.concept.name, entity.nested) for w, entity in recognise(text, mode)]
    assert found == [(written, name, place > 0) for place, name in enumerate(names)]


def test_an_inner_name_is_kept_where_it_matters(recognise):
    found = recognise("{Magnesium deficiency|disease} raises {tumour necrosis factor|gene}.")
    assert [(written, entity.nested) for written, entity in found] == [
        ("Magnesium deficiency", False),
        ("Magnesium", True),
        ("tumour necrosis factor", False),
    ]
    assert found[1][1].concept.id == MAGNESIUM


def test_a_gene_survives_inside_a_process(links):
    found = links("The {p53|gene} pathway is on.", also=[(4, 15, "biological_process")])
    assert ("p53", TP53) in found


def test_given_entities_replace_the_recognised_ones(recognise):
    supplied = (
        GivenEntity(17, 26, "chemical"),
        GivenEntity(17, 37, "dsyn"),
        GivenEntity(0, 7, "Pharmacologic Substance", "MY:1"),
    )
    found = recognise("Aspirin worsened magnesium deficiency and {pain|disease}.", given=supplied)
    assert [(w, e.concept.id, e.concept.type, e.nested) for w, e in found] == [
        ("Aspirin", "MY:1", "drug", False),
        ("magnesium deficiency", "MESH:D008275", "disease", False),
        ("magnesium", MAGNESIUM, "chemical", True),
    ]
    assert [e.concept.semantic_types for _, e in found[:2]] == [("phsu",), ("dsyn",)]
    assert recognise("Aspirin", given=()) == []


def test_headings_leave_out_check_tags_and_repeats():
    names = ["Humans", "Mice", "Aged, 80 and over", "Magnesium", "No Such Heading"]
    headings = (*map(Heading, names), Heading("", ASPIRIN), Heading("Magnesium", MAGNESIUM))
    concepts = Recogniser(default_lexicon()).headings(Document("1", "", headings=headings))
    assert [concept.id for concept in concepts] == [MAGNESIUM, ASPIRIN]


def test_an_obscure_alias_links_only_with_the_documents_support(links):
    assert links("We measured {DQ2|gene}.") == [("DQ2", "litbridge:gene/dq_2")]
    assert len({concept for _, concept in links("{TOR1A|gene} was called {DQ2|gene}.")}) == 1


def test_an_official_symbol_is_not_taken_for_a_neighbours_alias(links):
    assert len({concept for _, concept in links("{KRAS|gene} and {NRAS|gene}")}) == 2


def test_an_unlisted_disease_keeps_its_listed_head(links):
    assert links("It eases {zorbic hyperalgesia|disease}.") == [
        ("zorbic hyperalgesia", "litbridge:disease/zorbic_hyperalgesia"),
        ("hyperalgesia", "MESH:D006930"),
    ]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.data())
def test_any_spans_give_well_formed_entities(recognise, text, data):
    offsets = st.integers(0, len(text))
    spans = st.tuples(offsets, offsets, st.sampled_from(ENTITY_KINDS)).filter(lambda s: s[0] < s[1])
    found = [e for _, e in recognise(text, also=data.draw(st.lists(spans)) if text else ())]
    assert all(0 <= entity.start < entity.end <= len(text) for entity in found)
    assert all(a.end <= b.start for a, b in pairwise(e for e in found if not e.nested))
