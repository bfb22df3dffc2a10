"""However a graph came to be, and whatever is cached, the answers are those of its documents."""

import shutil
from dataclasses import replace

import pytest

from kg import progress
from kg.discovery import company, generality, vectors
from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.ask.papers import paper
from tests.kg.discovery.asking import graph, random_papers

PAPERS = list(random_papers(60))


def answers(graph, **options):
    return [
        graph.discover("G13", top=0, **options),
        graph.discover("G13", top=0, ranker="ltc", novelty="any", **options),
        graph.discover("G13", "G27", hops=2, top=10, **options),
    ]


def without(annotation, name):
    gone = {entity.id for entity in annotation.entities if entity.concept.name == name}
    return replace(
        annotation,
        entities=tuple(each for each in annotation.entities if each.id not in gone),
        relations=tuple(r for r in annotation.relations if not gone & {r.subject, r.object}),
    )


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    found = answers(graph(tmp_path_factory.mktemp("graph"), *PAPERS))
    assert found[0] and found[2]
    return found


def test_a_graph_that_grew_answers_as_one_built_in_one_go(tmp_path, expected):
    grown = graph(tmp_path, *PAPERS[::-2], paper("gone", "[G13] <INHIBITS> [G27] and [Z1]."))
    assert answers(grown) != expected
    with Workspace(tmp_path).writer() as writer:
        writer.add(PAPERS[::2], {"model": "later", "vocabulary": "test"})
        writer.remove(["gone"])
    assert answers(grown) == expected


def test_the_size_of_blocks_changes_nothing(tmp_path, expected, monkeypatch):
    monkeypatch.setattr(company, "_BLOCK", 50)
    monkeypatch.setattr(generality, "_BATCH", 7)
    assert answers(graph(tmp_path, *PAPERS)) == expected


def test_concepts_that_are_no_contexts_are_related_too(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "_CONTEXTS", 4)
    texts = ["[X1] and [X2]."] * 5 + ["[Y1] and [Y2]."] * 5
    texts += ["[A1], [X1], [X2].", "[B1], [X1], [X2].", "[C1], [Y1], [Y2], [D1].", "[D1], [X1]."]
    found = graph(tmp_path, *(paper(str(n), text) for n, text in enumerate(texts)))
    assert found.discover("A1", ranker="relatedness")[0]["concept"]["name"] == "B1"


@pytest.mark.parametrize("before", [None, 2001])
def test_a_dropped_name_might_never_have_been_read(tmp_path, before):
    corrected = graph(tmp_path / "corrected", *PAPERS)
    corrected.drop("G12")
    clean = graph(tmp_path / "clean", *(without(each, "G12") for each in PAPERS))
    assert answers(corrected, before=before) == answers(clean, before=before)


@pytest.mark.parametrize("target", ["B1", "aspirin"], ids=["held", "gained"])
def test_a_relinked_name_brings_its_claims(tmp_path, target):
    texts = "[A1] <INHIBITS> [X1].", "[X1] <CAUSES> [C1].", "[A1] <INHIBITS> [B1]."
    corrected = graph(tmp_path, *(paper(str(n), text) for n, text in enumerate(texts)))
    corrected.relink("X1", target)
    [path] = corrected.discover("A1", "C1")
    assert path["path"][1]["name"].lower() == target.lower()
    assert [(step["predicate"], step["documents"]) for step in path["steps"]] == [
        ("INHIBITS", 1 + (target == "B1")),
        ("CAUSES", 1),
    ]


def test_a_rejected_claim_might_never_have_been_read_and_refits_nothing(tmp_path):
    corrected, heard = graph(tmp_path / "corrected", *PAPERS), []
    before = answers(corrected)
    step = next(step for row in before[2] for step in row["steps"] if step["predicate"])
    claim = step["subject"], step["predicate"], step["object"]
    corrected.reject(*claim)

    def spared(annotation):
        ids = {entity.id: entity.concept.id for entity in annotation.entities}
        kept = (
            r for r in annotation.relations if (ids[r.subject], r.predicate, ids[r.object]) != claim
        )
        return replace(annotation, relations=tuple(kept))

    with progress.reporting(lambda stage, *_: heard.append(stage)):
        after = answers(corrected)
    assert heard == []
    assert before != after == answers(graph(tmp_path / "clean", *map(spared, PAPERS)))


def test_damaged_caches_change_no_answer(tmp_path, expected):
    answers(graph(tmp_path / "first", *PAPERS))
    copy = shutil.copytree(tmp_path / "first", tmp_path / "copy")
    for file in (copy / "derived").rglob("*"):
        if file.is_file() and file.name != "checksum":
            file.write_bytes(file.read_bytes()[::-1])
    assert answers(Graph(copy)) == expected


def test_a_graph_that_cannot_be_written_answers(tmp_path, expected):
    frozen = graph(tmp_path, *PAPERS)
    shutil.rmtree(tmp_path / "derived", ignore_errors=True)
    (tmp_path / "derived").touch()
    assert answers(frozen) == expected


def test_a_new_cut_off_reports_its_progress_once(tmp_path):
    dated, heard = graph(tmp_path, *PAPERS), []
    with progress.reporting(lambda stage, *_: heard.append(stage)):
        dated.discover("G13", before=2001)
        assert "relating concepts" in heard
        heard.clear()
        dated.discover("G27", before=2002)  # These are the same documents.
    assert heard == []


@pytest.mark.parametrize("fields", [{"retracted": True}, {"year": 2020}])
def test_no_document_may_be_left(tmp_path, fields):
    empty = graph(tmp_path, paper("1", "[A1] <INHIBITS> [B1].", **fields))
    assert empty.discover("A1", before=2000) == empty.discover("A1", "B1", before=2000) == []
