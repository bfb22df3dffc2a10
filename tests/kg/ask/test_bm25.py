import math

import pytest

from kg import progress
from kg.ask import search
from kg.errors import LitbridgeError
from kg.vocabulary import default_lexicon
from litbridge import Graph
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


def test_the_total_counts_what_is_not_listed(snapshot):
    assert search(snapshot, "tumor", top=1).total == 2


def test_only_new_documents_are_indexed_and_scores_are_those_of_one_build(snapshot, tmp_path):
    search(graph(tmp_path, *PAPERS[:3]), "nap")
    reports = []
    with progress.reporting(lambda *report: reports.append(report)):
        found = search(graph(tmp_path, PAPERS[3]), "napkinase helps")
    assert found == search(snapshot, "napkinase helps")
    assert {done for stage, done, _ in reports if stage.startswith("indexing")} == {1}


def test_a_revised_document_is_found_by_its_new_words_alone(tmp_path):
    search(graph(tmp_path, *PAPERS), "nap")
    revised = graph(tmp_path, paper("2", "A walk helps"))
    assert [hit["id"] for hit in search(revised, "another nap")] == ["3"]
    assert [hit["id"] for hit in search(revised, "walk")] == ["2"]


def test_a_paper_that_is_also_imported_counts_once(tmp_path):
    aspirin = [default_lexicon().concept("MESH:D001241")]
    graph(tmp_path / "graph", paper("PMID:1", "[Aspirin] helps.", concepts=aspirin))
    ends = '"C9000001","Aspirin","phsu","1","C9000002","Pain","sosy","1",\\N,\\N,\\N'
    (tmp_path / "rows.csv").write_text("".join(f'"9","1","{n}","TREATS",{ends}\n' for n in (1, 2)))
    (both := Graph(tmp_path / "graph")).import_claims([tmp_path / "rows.csv"])
    assert sorted(hit["id"] for hit in both.search("aspirin")) == ["PMID:1", "PMID:2"]
    assert both.suggest("aspirin")[0]["documents"] == 2


def test_an_empty_graph_finds_nothing(tmp_path):
    assert search(graph(tmp_path), "nap") == []


def test_an_empty_search_is_refused(snapshot):
    with pytest.raises(LitbridgeError, match="empty"):
        search(snapshot, " ")
