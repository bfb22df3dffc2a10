"""`build` with searches, with and without a terminal."""

import io
import sys

import pytest

from tests.loaders.services.mock import services  # noqa: F401
from tests.loaders.services.test_searching import ELSEWHERE, TOPIC, publish


@pytest.fixture
def pubmed(services):  # noqa: F811
    publish(services, *TOPIC, *ELSEWHERE)
    return services


@pytest.fixture
def typing(monkeypatch):
    def typing(text):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        for stream in (sys.stdin, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)

    return typing


def test_without_a_terminal_the_b_terms_are_shown_and_fetched(run, pubmed):
    built = run("build", "--around", "asthma", "--graph", "my graph")
    assert built.out.splitlines()[2].split()[:3] == ["1", "+", "Histamine"]
    assert "12 documents added." in built.out and "--via" in built.err
    assert built.err.endswith("litbridge discover asthma --check-pubmed --graph 'my graph'\n")


@pytest.mark.parametrize(
    ("answer", "fetched"),
    [
        ("\n", ["Histamine"]),
        ("-1, 2\n", ["Eczema"]),
        ("9\n-histamine; Quercetin; 2\n", ["Quercetin", "Eczema"]),
    ],
)
def test_in_a_terminal_they_can_be_edited(run, pubmed, typing, answer, fetched):
    typing(answer)
    built = run("build", "--around", "asthma", "--bridges", 1, "--json").json()
    assert [search["label"] for search in built["searches"]] == ["Asthma", *fetched]


@pytest.mark.parametrize(
    ("answer", "options", "status"), [(None, [], 1), (None, ["-y"], 0), ("", [], 1), ("y", [], 0)]
)
def test_a_huge_download_is_asked_for(run, pubmed, typing, monkeypatch, answer, options, status):
    monkeypatch.setattr("loaders.services.searching.HUGE", 3)
    if answer is not None:
        typing(answer)
    built = run("build", "--pubmed", "asthma", *options)
    assert (built.status, bool(pubmed.fetched())) == (status, status == 0)
    assert "PubMed has 6 records" in built.err


def test_an_update_prints_its_news(run, pubmed):
    assert run("build", "--pubmed", "aspirin").err.count("does not know the term aspirin") == 1
    publish(pubmed, "Aspirin inhibits PTGS1.")
    assert run("build", "--update").out.endswith(
        "New edges: 1\n"
        "  Aspirin INHIBITS PTGS1 (1 new document)\n"
        "    Aspirin inhibits PTGS1. (PMID:14)\n"
    )


def test_saved_searches_are_listed_and_dropped(run, pubmed):
    run("build", "--pubmed", "onions")
    assert run("queries").out.splitlines()[-1].split()[:2] == ["onions", "pubmed"]
    assert run("queries", "--drop", "onions", "--json").json() == []
    assert "no saved query" in run("build", "--update").err
