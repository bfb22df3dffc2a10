import pytest
from hypothesis import given
from hypothesis import strategies as st

from extract.pipeline import MOST_CHARACTERS
from kg.errors import LitbridgeError
from kg.records import GivenEntity
from kg.schema import PREDICATES

PIECES = [
    *"aspirin TNF apoptosis asthma inhibits induced by of and not expression MEK1/2".split(),
    *["-", "(", ")", ",", ".", "\n\n", "\u200b", "\x00", "β", "𝛼", "é", "e\u0301", "中"],
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join) | st.text(max_size=40))
def test_any_text_gives_a_well_formed_annotation(annotate, text):
    annotation = annotate(text)
    covered = "".join(text[start:end] for start, end in annotation.sentences)
    assert covered.split() == [] or "".join(covered.split()) == "".join(text.split())
    known = {entity.id for entity in annotation.entities}
    for relation in annotation.relations:
        assert {relation.subject, relation.object} <= known and relation.predicate in PREDICATES
    for event in annotation.events:
        # Each argument comes before its event, so there is no cycle.
        assert {ref for _, ref in event.arguments} <= known
        known.add(event.id)


def test_one_very_long_token_harms_nothing_after_it(annotate):
    text = "Probe " + "A-C-G-T-" * 400 + " was used. Imatinib inhibits ABL1."
    annotation = annotate(text)
    names = {entity.id: text[entity.start : entity.end] for entity in annotation.entities}
    last = annotation.relations[-1]
    assert (names[last.subject], last.predicate, names[last.object]) == (
        "Imatinib",
        "INHIBITS",
        "ABL1",
    )


def test_a_text_of_many_passes_keeps_its_offsets(annotate):
    annotation = annotate("Imatinib inhibits ABL1. " * 400)
    starts = {entity.id: entity.start for entity in annotation.entities}
    assert [starts[r.subject] for r in annotation.relations] == list(range(0, 24 * 400, 24))


def test_a_text_past_the_limit_is_refused(annotate):
    with pytest.raises(LitbridgeError, match="split it"):
        annotate("a" * (MOST_CHARACTERS + 1))


def test_new_words_are_not_kept(extractor, annotate):
    annotate("Compound ZX0 inhibits EGFR.")
    before = len(extractor.nlp.vocab.strings)
    for number in range(1, 20):
        annotate(f"Compound ZX{number} inhibits EGFR.")
    assert len(extractor.nlp.vocab.strings) == before


def test_a_document_does_not_depend_on_those_before_it(annotate):
    first = annotate("Sildenafil improves PH.")
    annotate("Pulmonary hypertension (PH) is often fatal.")
    assert annotate("Sildenafil improves PH.") == first


def test_given_entities_take_part_in_relations(annotate):
    entities = GivenEntity(0, 4, "drug"), GivenEntity(14, 18, "gene")
    [relation] = annotate("Zorp inhibits QQX9.", entities=entities).relations
    assert (relation.subject, relation.predicate, relation.object) == ("T1", "INHIBITS", "T2")


def test_the_doc_has_tags_and_a_tree(extractor):
    doc = extractor.nlp("Aspirin inhibits PTGS1. It works.")
    assert [token.dep_ for token in doc[:3]] == ["nsubj", "ROOT", "dobj"]
    assert [sentence.root.tag_ for sentence in doc.sents] == ["VBZ", "VBZ"]
