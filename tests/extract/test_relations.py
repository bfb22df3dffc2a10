"""Each case is a sentence and all of its relations. "not" marks negation, and "maybe" hedging."""

import pytest


def relations(annotation):
    text = annotation.document.text
    names = {entity.id: text[entity.start : entity.end] for entity in annotation.entities}
    told = {}
    for r in annotation.relations:
        modality = "maybe " * r.hedged + "not " * r.negated
        told[f"{names[r.subject]} {modality}{r.predicate} {names[r.object]}"] = r
    return told


def cases(table):
    rows = [line.split(" => ") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("sentence", "expected"), rows, ids=[row[0] for row in rows])


@cases("""
Imatinib inhibits ABL1. => Imatinib INHIBITS ABL1
MTOR is inhibited by rapamycin. => rapamycin INHIBITS MTOR
The inhibition of EGFR by gefitinib was rapid. => gefitinib INHIBITS EGFR
We gave metformin, which activates AMPK. => metformin STIMULATES AMPK
Olaparib is a potent inhibitor of PARP1. => Olaparib INHIBITS PARP1
We used the EGFR inhibitor erlotinib. => erlotinib INHIBITS EGFR
Cisplatin-induced deafness is common. => Cisplatin CAUSES deafness
Aspirin acts by inhibiting PTGS1. => Aspirin INHIBITS PTGS1
MDM2 interacts with TP53. => MDM2 INTERACTS_WITH TP53
There was an association between APOE and dementia. => APOE ASSOCIATED_WITH dementia
Hypertension is a risk factor for stroke. => Hypertension PREDISPOSES stroke
Hemolysis results from malaria. => malaria CAUSES Hemolysis
Lithium is effective in the treatment of mania. => Lithium TREATS mania
Gout is a form of arthritis. => Gout ISA arthritis
Zoloft has helped my anxiety. => Zoloft TREATS anxiety
Lexapro helped with my depression. => Lexapro TREATS depression
Cymbalta did not help my pain. => Cymbalta not TREATS pain
We studied patients with psoriasis. => psoriasis PROCESS_OF patients
Glycogen accumulates in the liver. => liver LOCATION_OF Glycogen
""")
def test_patterns(annotate, sentence, expected):
    assert {*relations(annotate(sentence))} == {*expected.split("; ")}


@cases("""
Colchicine reduced gout. => Colchicine TREATS gout
Metformin improved hyperglycemia. => Metformin TREATS hyperglycemia
Colchicine reduced the risk of stroke. => Colchicine PREVENTS stroke
Dexamethasone reduced the expression of IL6. => Dexamethasone INHIBITS IL6
Aspirin reduced platelet aggregation. => Aspirin DISRUPTS platelet aggregation
Knockdown of STAT3 reduced the expression of MYC. => STAT3 STIMULATES MYC
Loss of PTEN activates AKT1. => PTEN INHIBITS AKT1
Insulin caused a decrease in glucagon. => Insulin INHIBITS glucagon
Mutations in CFTR cause cystic fibrosis. => CFTR CAUSES cystic fibrosis
Curcumin blocks TNF-induced apoptosis. => Curcumin DISRUPTS apoptosis; TNF AUGMENTS apoptosis
AKT1 phosphorylates and inhibits GSK3B, so GSK3B substrates accumulate. => AKT1 INHIBITS GSK3B
""")
def test_types_and_signs_choose_the_predicate(annotate, sentence, expected):
    assert {*relations(annotate(sentence))} == {*expected.split("; ")}


@cases("""
Rapamycin failed to induce apoptosis. => Rapamycin not AUGMENTS apoptosis
Aspirin did not inhibit EGFR. => Aspirin not INHIBITS EGFR
Caffeine had no effect on insulin secretion. => Caffeine not AFFECTS insulin secretion
Celecoxib inhibits PTGS2 but not PTGS1. => Celecoxib INHIBITS PTGS2; Celecoxib not INHIBITS PTGS1
Rapamycin may induce apoptosis. => Rapamycin maybe AUGMENTS apoptosis
We asked whether rapamycin induces apoptosis. => rapamycin maybe AUGMENTS apoptosis
Effects of caffeine on asthma. => caffeine maybe AFFECTS asthma
Does warfarin prevent stroke? => warfarin maybe PREVENTS stroke
We found that warfarin prevents stroke. => warfarin PREVENTS stroke
""")
def test_negation_and_hedging(annotate, sentence, expected):
    assert {*relations(annotate(sentence))} == {*expected.split("; ")}


def test_each_conjunct_of_a_shortened_name_gets_the_relation(annotate):
    annotation = annotate("Trametinib inhibits MEK1/2.")
    names = {entity.id: entity.concept.name for entity in annotation.entities}
    assert {names[r.object] for r in annotation.relations} == {"MAP2K1", "MAP2K2"}


@pytest.mark.parametrize(("word", "sign"), [("elevated", 1), ("lower", -1)])
def test_a_level_in_a_disease_is_a_signed_association(annotate, word, sign):
    found = relations(annotate(f"Serum ferritin was {word} in patients with psoriasis."))
    assert found["ferritin ASSOCIATED_WITH psoriasis"].sign == sign


def test_a_relation_names_its_cue_its_pattern_and_its_event(annotate):
    annotation = annotate("EGFR was down-regulated by gefitinib.")
    [relation], [event] = annotation.relations, annotation.events
    assert (relation.cue, relation.source) == ("down-regulated", "pattern:passive")
    assert relation.event == event.id


def test_a_list_of_names_states_nothing(annotate):
    assert annotate("We measured insulin, leptin, glucose and cholesterol.").relations == ()
