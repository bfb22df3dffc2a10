from dataclasses import replace

from kg.records import Annotation, Document, Entity, GivenEntity
from kg.workspace import fingerprint
from kg.workspace.rows import tabulate
from tests.kg.workspace.samples import ASPIRIN, paper, relation


def claims_of(*relations, extra=()):
    annotation = paper("d")
    entities = (*annotation.entities, *extra)
    return tabulate([replace(annotation, entities=entities, relations=relations)])["claims"]


def test_a_claim_has_its_sentence_section_and_event():
    (claim,) = claims_of(relation(event="E2", section="results")).to_dicts()
    assert claim["sentence"] == "Aspirin inhibits PTGS1."
    assert (claim["id"], claim["section"], claim["event"]) == ("d#C1", "results", "d#E2")


def test_a_symmetric_claim_has_its_ends_in_id_order():
    both_ways = relation("T2", "INTERACTS_WITH", "T1"), relation("T1", "INTERACTS_WITH", "T2")
    assert claims_of(*both_ways).select("subject", "object").rows() == [
        (ASPIRIN.id, "litbridge:gene/ptgs1")
    ]


def test_a_directed_claim_keeps_its_direction():
    assert claims_of(relation("T2", "INHIBITS", "T1"))["object"].to_list() == [ASPIRIN.id]


def test_one_claim_twice_in_a_sentence_is_one_row_with_the_best_confidence():
    twice = relation(confidence=0.6, event="E2"), relation("T3", confidence=0.8)
    claims = claims_of(*twice, extra=[Entity("T3", 15, 23, ASPIRIN)])
    assert claims.select("confidence", "event").rows() == [(0.8, "d#E2")]


def test_another_sentence_or_stance_is_another_claim():
    three = relation(), relation(negated=True), relation("T3")
    claims = claims_of(*three, extra=[Entity("T3", 0, 5, ASPIRIN)])
    assert claims["id"].n_unique() == 3
    assert claims["sentence"][0] == "Title. Aspirin inhibits PTGS1."


def test_nested_events_refer_to_graph_wide_ids():
    outer = tabulate([paper("d")])["events"].to_dicts()[1]
    assert outer["trigger"] == "inhibits"
    assert outer["arguments"] == [
        {"role": "Theme", "concept": None, "event": "d#E1", "entity": None},
        {"role": "Cause", "concept": ASPIRIN.id, "event": None, "entity": "T1"},
    ]


def test_a_heading_is_a_mention_with_no_place():
    mentions = tabulate([paper("d")])["mentions"].select("role", "sentence", "start").rows()
    assert mentions == [("text", 1, 7), ("text", 1, 24), ("heading", None, None)]


def test_a_row_keeps_what_extraction_would_need_again():
    document = replace(paper("d").document, entities=(GivenEntity(7, 14, "drug"),))
    (row,) = tabulate([Annotation(document)])["documents"].to_dicts()
    assert row["sections"] == [{"label": "RESULTS", "start": 7, "end": 30}]
    assert row["headings"] == [{"name": "Pain", "concept": None}]
    assert row["entities"] == [{"start": 7, "end": 14, "type": "drug", "concept": None}]


def test_any_change_changes_the_fingerprint():
    document = Document("d", "Text.")
    changes = [{}, {"text": "Text!"}, {"year": 1999}, {"retracted": True}, {"entities": ()}]
    assert len({fingerprint(replace(document, **change)) for change in changes}) == len(changes)
