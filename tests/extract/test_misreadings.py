"""Wordings that invite a wrong sign, negation or partner."""

import pytest


def claims(annotation, text):
    names = {e.id: text[e.start : e.end] for e in annotation.entities}
    return {
        (names[r.subject], "NOT " * r.negated + r.predicate, names[r.object])
        for r in annotation.relations
    }


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Deletion of PTEN increased AKT1 activity.", "PTEN INHIBITS AKT1"),
        ("A dominant-negative form of RAC1 blocked JNK activation.", "RAC1 STIMULATES JNK"),
        (
            "Lack of dystrophin leads to cardiomyopathy.",
            "dystrophin ASSOCIATED_WITH cardiomyopathy",
        ),
        ("Unlike nifedipine, verapamil causes constipation.", "verapamil CAUSES constipation"),
        ("REST represses BDNF, and WAS is mutated.", "REST INHIBITS BDNF"),
    ],
)
def test_the_only_claim(annotate, text, claim):
    assert claims(annotate(text), text) == {tuple(claim.split())}


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("BRAF V600E activates MEK1, whereas NRAS Q61R does not.", "V600E STIMULATES MEK1"),
        (
            "Colchicine failed to prevent atrial fibrillation, and may cause diarrhoea.",
            "Colchicine CAUSES diarrhoea",
        ),
    ],
)
def test_a_negation_stays_in_its_clause(annotate, text, claim):
    assert tuple(claim.split()) in claims(annotate(text), text)


def test_far_from_denies(annotate):
    text = "Far from inhibiting EGFR, heparin activated it."
    assert ("heparin", "INHIBITS", "EGFR") not in claims(annotate(text), text)


def test_respectively_pairs_off_events_too(annotate):
    text = "Gefitinib and imatinib suppress EGFR and ABL1, respectively."
    pairs = {(subject, object_) for subject, _, object_ in claims(annotate(text), text)}
    assert pairs == {("Gefitinib", "EGFR"), ("imatinib", "ABL1")}


def test_a_verb_with_an_object_does_not_take_the_next_verbs(annotate):
    events = annotate("Aspirin reduced mortality but increased gastrointestinal bleeding.").events
    assert [event.type for event in events] == ["Positive_regulation"]


def test_a_verb_is_no_end_of_a_claim(annotate):
    text = "MDM2 ubiquitinates p53 and promotes its degradation."
    assert {object_ for _, _, object_ in claims(annotate(text), text)} == {"p53"}


@pytest.mark.parametrize(
    ("name", "concepts"),
    [
        ("breast and ovarian tumours", {"Breast Neoplasms", "Ovarian Neoplasms"}),
        ("head and neck cancer", {"Head and Neck Neoplasms"}),
    ],
)
def test_a_list_is_not_the_syndrome_named_after_it(annotate, name, concepts):
    entities = annotate(f"We reviewed {name}.").entities
    assert {e.concept.name for e in entities if e.concept.type == "disease"} == concepts


def test_a_head_does_not_cross_respectively(annotate):
    text = "TNF and IL-4 induced the expression of ICAM1 and VCAM1, respectively."
    pairs = {(subject, object_) for subject, _, object_ in claims(annotate(text), text)}
    assert pairs == {("TNF", "ICAM1"), ("IL-4", "VCAM1")}


def test_the_subject_of_a_verb_left_out_is_no_object(annotate):
    text = "Insulin activated AKT1, but glucagon did not."
    assert claims(annotate(text), text) == {("Insulin", "STIMULATES", "AKT1")}


@pytest.mark.parametrize(
    ("text", "concept"),
    [
        ("Loss of VHL stabilises HIF-1α.", "NCBIGene:7428"),
        ("U0126 is a MEK inhibitor.", "FPLX:MEK"),
        ("Aspirin reduced platelet aggregation.", "MESH:D010974"),
    ],
)
def test_a_name_keeps_its_own_concept(annotate, text, concept):
    assert concept in {entity.concept.id for entity in annotate(text).entities}


def test_no_head_vetoes_a_sign_that_a_pattern_and_an_event_multiply_alike(annotate):
    text = "Curcumin prevented the degradation of IkappaB-alpha."
    assert [*claims(annotate(text), text)] == [("Curcumin", "STIMULATES", "IkappaB-alpha")]


def test_a_sentence_can_affirm_and_deny_one_pair(annotate):
    found = annotate("We compared patients with asthma and patients without asthma.").relations
    assert {(r.predicate, r.negated) for r in found} == {
        ("PROCESS_OF", False),
        ("PROCESS_OF", True),
    }
