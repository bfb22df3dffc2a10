"""A large graph's corrections are folded into its uncorrected fit. Here every graph is large."""

import shutil

import numpy as np
import pytest

from kg import progress
from kg.discovery import shelf
from kg.discovery.mending import Mended
from kg.vocabulary import default_lexicon
from kg.workspace import Workspace
from tests.kg.ask.papers import concept, paper
from tests.kg.discovery.asking import graph, papers, random_papers, targets
from tests.kg.discovery.test_shelf import answers

DRUGS = [default_lexicon().concept(id) for id in ("MESH:D001241", "MESH:D012459")]
PAPERS = [
    *random_papers(60),
    paper("drug", "[Aspirin] <INHIBITS> [G13].", "[lone] and [G14].", concepts=DRUGS, year=1990),
    paper("class", "[Salicylates] and [G20].", concepts=DRUGS, year=1990),
    paper("late", "[G13] <STIMULATES> [G15] and [Z1].", year=2005),
]
CORRECTIONS = {
    "dropped once": lambda g: g.drop("G13", document="drug"),
    "dropped everywhere": lambda g: g.drop("G12"),
    "dropped with no claim": lambda g: g.drop("lone"),
    "dropped below another": lambda g: g.drop("Aspirin"),
    "relinked": lambda g: g.relink("G12", "G14"),
    "relinked below another": lambda g: g.relink("G12", "Aspirin"),
    "gained": lambda g: g.relink("G12", "MESH:D004061"),
    "gained above another": lambda g: g.relink("lone", "MESH:D062385"),
    "dropped later": lambda g: g.drop("Z1"),
}


@pytest.fixture(autouse=True)
def large(monkeypatch):
    monkeypatch.setattr(shelf, "_LARGE", 0)
    monkeypatch.setattr(shelf, "_MOST_CORRECTED", 1)


def literature(graph):
    return shelf.literature_before(Workspace(graph.path).snapshot(), None)


@pytest.mark.parametrize("correct", CORRECTIONS.values(), ids=CORRECTIONS)
def test_counts_and_edges_are_those_of_a_fresh_reading(tmp_path, monkeypatch, correct):
    graphs = graph(tmp_path / "mended", *PAPERS), graph(tmp_path / "fresh", *PAPERS)
    for each in graphs:
        correct(each)
    mended = literature(graphs[0])
    monkeypatch.setattr(shelf, "_MOST_CORRECTED", 0)
    monkeypatch.setattr(shelf, "relinked", lambda _, snapshot: shelf.coded(snapshot))
    fresh = literature(graphs[1])
    assert isinstance(mended, Mended) and not isinstance(fresh, Mended)
    assert mended.concepts.equals(fresh.concepts)
    assert mended.edges.every.equals(fresh.edges.every)
    assert np.array_equal(mended.degree, fresh.degree)
    assert np.array_equal(mended.specificity, fresh.specificity)
    assert np.array_equal(mended.hierarchy.above.toarray(), fresh.hierarchy.above.toarray())
    ours, theirs = mended.closest.toarray(), fresh.closest.toarray()
    assert np.allclose(ours[ours * theirs > 0], theirs[ours * theirs > 0])


@pytest.mark.parametrize("name", ["dropped everywhere", "gained", "dropped later"])
def test_a_cut_off_equals_a_graph_that_never_held_the_later_papers(tmp_path, name):
    early = (each for each in PAPERS if (each.document.year or 2001) < 2001)
    whole, cut = graph(tmp_path / "whole", *PAPERS), graph(tmp_path / "cut", *early)
    CORRECTIONS[name](whole)
    if name != "dropped later":
        CORRECTIONS[name](cut)
    assert answers(whole, before=2001) == answers(cut)


def test_neither_clicks_nor_caches_nor_shards_leave_a_trace(tmp_path):
    used = graph(tmp_path / "used", *PAPERS[::-2])
    with Workspace(used.path).writer() as writer:
        writer.add(PAPERS[-2::-2], {"model": "later", "vocabulary": "test"})
    uncorrected = answers(used)
    made = []
    for name in ("dropped once", "dropped later", "gained"):
        made.append(CORRECTIONS[name](used))
        answers(used)
    used.undo(made[0]["id"])

    new = graph(tmp_path / "new", *PAPERS)
    CORRECTIONS["gained"](new), CORRECTIONS["dropped later"](new)
    assert answers(used) == answers(new) != uncorrected
    shutil.rmtree(used.path / "derived")
    for correction in made[1:]:
        used.undo(correction["id"])
    assert answers(used) == uncorrected


@pytest.mark.parametrize("options", [{}, {"before": 2001}, {"descendants": True}])
def test_no_correction_fits_anything_again(tmp_path, options):
    corrected, heard = graph(tmp_path, *PAPERS), []
    corrected.discover("G13", **options)
    with progress.reporting(lambda stage, *_: heard.append(stage)):
        for name in ("G12", "G14", "G15", "G16"):
            corrected.drop(name)
            assert name not in targets(corrected.discover("G13", top=0, novelty="any", **options))
    assert not {"relating concepts", "weighing claims"} & set(heard)


def test_a_concept_loses_the_company_that_a_wrong_name_gave_it(tmp_path):
    texts = ["[X1] and [X2]."] * 5 + ["[Y1] and [Y2]."] * 5
    texts += ["[A1], [X1], [X2], [Z1].", "[B1], [X1], [X2], [Z1].", "[C1], [Y1], [Y2], [Z1]."]
    found = graph(tmp_path, *papers(*texts))

    def nearest():
        by_vector = targets(found.discover("A1", ranker="relatedness", candidates=["B1", "C1"]))
        now = literature(found)
        a, b, c = (now.topics.centroids[now.number(f"TEST:{id}")] for id in ("A1", "B1", "C1"))
        return by_vector[0], "B1" if a @ b > a @ c else "C1"

    assert nearest() == ("B1", "B1")
    found.relink("X1", "Y1", document="10")
    found.relink("X2", "Y2", document="10")
    assert nearest() == ("C1", "C1")


def test_a_merged_concept_gains_the_ancestors_that_its_last_members_share(tmp_path, monkeypatch):
    members = concept("M1", parents=("TEST:H1", "TEST:X1")), concept("M2", parents=("TEST:H1",))
    texts = "[M1] and [M2].", "[M1] and [A1].", "[X1] and [A1]."
    found = []
    for share in (1, 0):
        monkeypatch.setattr(shelf, "_MOST_CORRECTED", share)
        corrected = graph(tmp_path / str(share), *papers(*texts, concepts=members))
        corrected.drop("M2")
        selection = shelf.Selection(merged=(("TEST:H1", "H1", "gene"),))
        found.append(
            shelf.literature_of(Workspace(corrected.path).snapshot(), selection).information
        )
    assert np.array_equal(*found)
