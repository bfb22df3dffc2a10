import pytest

from kg.records import Annotation, Document, Entity, Span
from kg.stores.frames import project
from kg.stores.layout import Link
from kg.stores.projection import edges
from kg.workspace import Workspace
from tests.kg.stores.graphs import CONCEPTS, annotation, relation, write

ASPIRIN, FISH_OILS, LIPIDS, RAYNAUD, VASCULAR, CARDIOVASCULAR, *_ = CONCEPTS


@pytest.fixture
def graph(tmp_path):
    return lambda *annotations: write(Workspace(tmp_path), annotations)


def treats(id, *flags, **fields):
    """A document with one claim, that aspirin treats Raynaud disease, for each dict of flags."""
    claims = [relation("T0", "TREATS", "T1", **each) for each in flags]
    return annotation(id, [ASPIRIN, RAYNAUD], claims, **fields)


def edge_rows(snapshot):
    return edges(snapshot.claims, snapshot.documents).collect().to_dicts()


def link_rows(snapshot, *link):
    return sorted(project(snapshot).relationships[Link(*link)].collect().rows())


def test_an_edge_counts_documents_by_what_they_say(graph):
    snapshot = graph(
        treats("asserts", {}, {"hedged": True}, year=1990),
        treats("suggests", {"hedged": True}, year=2000, layer="trials"),
        treats("denies", {"negated": True}, year=2010, layer="social"),
    )
    assert edge_rows(snapshot) == [
        {
            "subject": ASPIRIN.id,
            "predicate": "TREATS",
            "object": RAYNAUD.id,
            "sign": -1,
            "support": 1,
            "hedged": 1,
            "denied": 1,
            "confidence": pytest.approx(1 - 0.2 * 0.6),
            "documents": ["asserts", "suggests"],
            "first_year": 1990,
            "last_year": 2000,
            "layers": ["articles", "trials"],
        }
    ]


def test_confidence_grows_with_documents_and_not_with_sentences(graph):
    [repeated] = edge_rows(graph(treats("a", {"confidence": 0.8}, {"confidence": 0.7})))
    [confirmed] = edge_rows(graph(treats("b", {"confidence": 0.7})))
    assert (repeated["confidence"], confirmed["confidence"]) == (0.8, 0.94)


def test_what_is_only_denied_has_a_claim_and_no_edge(graph):
    snapshot = graph(treats("a", {"negated": True}))
    assert edge_rows(snapshot) == []
    assert project(snapshot).nodes["Claim"].collect()["negated"].to_list() == [True]


def test_only_the_given_documents_count(graph):
    snapshot = graph(treats("old", {}, year=1980), treats("new", {}, year=2020))
    found = edges(snapshot.claims, snapshot.documents.filter(year=1980)).collect()
    assert found["documents"].to_list() == [["old"]]


def test_a_symmetric_relation_is_one_edge_whichever_way_it_is_stated(graph):
    claims = [relation("T0", "INTERACTS_WITH", "T1")]
    snapshot = graph(
        annotation("a", [ASPIRIN, LIPIDS], claims), annotation("b", [LIPIDS, ASPIRIN], claims)
    )
    assert [(row["subject"], row["support"]) for row in edge_rows(snapshot)] == [(ASPIRIN.id, 2)]


def test_a_document_mentions_a_concept_once_unless_it_denies_it(graph):
    entities = (
        Entity("T0", 0, 1, ASPIRIN),
        Entity("T1", 2, 3, ASPIRIN),
        Entity("T2", 4, 5, RAYNAUD, negated=True),
    )
    snapshot = graph(Annotation(Document("a", "a a r"), (Span(0, 5),), entities, (ASPIRIN, LIPIDS)))
    assert link_rows(snapshot, "Document", "MENTIONS", "Concept") == [
        ("a", ASPIRIN.id, 3, "text"),
        ("a", LIPIDS.id, 1, "heading"),
    ]
    counts = project(snapshot).nodes["Concept"].select("id", "documents").collect()
    assert dict(counts.rows()) == {ASPIRIN.id: 1, LIPIDS.id: 1, RAYNAUD.id: 0}


def test_broader_joins_concepts_of_the_graph(graph):
    snapshot = graph(annotation("a", [FISH_OILS, RAYNAUD, VASCULAR]))
    assert link_rows(snapshot, "Concept", "BROADER", "Concept") == [(RAYNAUD.id, VASCULAR.id)]


def test_broader_passes_over_concepts_that_no_document_mentions(graph):
    snapshot = graph(annotation("a", [RAYNAUD, CARDIOVASCULAR]))
    assert link_rows(snapshot, "Concept", "BROADER", "Concept") == [(RAYNAUD.id, CARDIOVASCULAR.id)]


def test_a_retracted_paper_keeps_its_claims_and_supports_nothing(graph):
    snapshot = graph(treats("sound", {}), treats("withdrawn", {}, retracted=True))
    projection = project(snapshot)
    edge = projection.relationships[Link("Concept", "TREATS", "Concept")].collect()
    assert edge.select("support", "documents").rows() == [(1, ["sound"])]
    assert {row[0] for row in link_rows(snapshot, "Document", "MENTIONS", "Concept")} == {"sound"}
    assert projection.nodes["Claim"].collect().height == 2
