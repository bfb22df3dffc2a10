import math

import pytest

from kg.ask import search
from kg.errors import LitbridgeError
from tests.kg.ask.papers import concept, graph, paper

CONCEPTS = [concept("zorbin", synonyms=("zorbic acid",)), concept("NAP", synonyms=("napkinase",))]
PAPERS = [
    paper("1", "[zorbin] shrinks tumours", concepts=CONCEPTS, year=1990),
    paper("2", "A nap helps", year=1995, layer="social"),
    paper("3", "Another nap helps a tumor patient", year=2000),
    paper("4", "[napkinase] was cloned", concepts=CONCEPTS),
]


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return graph(tmp_path_factory.mktemp("graph"), *PAPERS)


@pytest.mark.parametrize(
    ("text", "options", "ids"),
    [
        ("effects of Zorbic acid", {}, ["1"]),
        ("test:zorbin", {}, ["1"]),
        ("TUMOR", {}, ["1", "3"]),
        ("tumor", {"top": 1}, ["1"]),
        ("nap", {}, ["2", "3"]),  # here it is a word, and not the gene
        ("nap", {"layer": "articles"}, ["3"]),
        ("nap cloned", {"before": 2000}, ["2"]),
        ("nap", {"before": 1900}, []),
        ("A zorbin was what", {}, ["1"]),
        ("WAS zorbin", {}, ["1", "4"]),
        ("was", {}, ["4"]),
        ("absent", {}, []),
        ("(*", {}, []),
    ],
)
def test_what_is_found(snapshot, text, options, ids):
    assert [hit["id"] for hit in search(snapshot, text, **options)] == ids


def test_the_score_is_bm25(snapshot):
    expected = math.log(1 + 3.5 / 1.5) * 2.2 / (1 + 1.2 * (0.25 + 0.75 * 3 / 3.75))
    assert search(snapshot, "shrinks")[0]["score"] == pytest.approx(expected, abs=1e-4)


def test_later_documents_change_no_score(snapshot, tmp_path):
    earlier = graph(tmp_path, *PAPERS[:2])
    assert search(snapshot, "zorbin nap", before=2000) == search(earlier, "zorbin nap")


def test_a_new_document_is_found(tmp_path):
    assert search(graph(tmp_path, PAPERS[0]), "nap") == []
    assert len(search(graph(tmp_path, PAPERS[1]), "nap")) == 1


def test_an_empty_graph_finds_nothing(tmp_path):
    assert search(graph(tmp_path), "nap") == []


def test_an_empty_search_is_refused(snapshot):
    with pytest.raises(LitbridgeError, match="empty"):
        search(snapshot, " ")
