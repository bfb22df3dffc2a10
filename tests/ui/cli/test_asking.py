"""The commands that read a graph, on one whose content the tests state."""

import subprocess
import sys
from dataclasses import replace

import pytest

from kg.discovery import RANKERS
from kg.records import Annotation, Concept, Document, Entity, Span
from kg.schema import sign
from kg.workspace import Workspace
from tests.kg.workspace.samples import VERSIONS, relation

OIL = Concept("MESH:D005395", "Fish Oils", "chemical")
VISCOSITY = Concept("MESH:D001809", "Blood Viscosity", "biological_process")
RAYNAUD = Concept("MESH:D011928", "Raynaud Disease", "disease")
HOSTILE = "[/bold] [link=x]:smile: \x1b]0;title\x07 \x9b2J \u202e"


def states(id, year, subject, predicate, object):
    text = f"{subject.name} {predicate.lower()} {object.name} {HOSTILE}."
    start = text.index(object.name)
    entities = Entity("T1", 0, len(subject.name), subject), Entity("T2", start, start + 5, object)
    document = Document(id, text, title=text, year=year)
    claim = relation(predicate=predicate, sign=sign(predicate))
    return Annotation(document, (Span(0, len(text)),), entities, relations=(claim,))


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    first = states("PMID:1", 1980, OIL, "DISRUPTS", VISCOSITY)
    second = states("PMID:2", 1984, RAYNAUD, "AUGMENTS", VISCOSITY)
    second = replace(second, document=replace(second.document, layer="trials"))
    with Workspace(path := tmp_path_factory.mktemp("graph")).writer() as writer:
        writer.add([first, second], VERSIONS)
    return path


@pytest.fixture(autouse=True)
def default_graph(graph, monkeypatch):
    monkeypatch.setenv("LITBRIDGE_GRAPH", str(graph))


def test_status(run):
    status = run("status", "--json").json()
    assert [status[key] for key in ("documents", "concepts", "claims", "events")] == [2, 3, 2, 0]
    assert status["layers"] == {"articles": 1, "trials": 1}
    assert "1980 to 1984" in run("status").out


@pytest.mark.parametrize(
    ("options", "found"),
    [([], 2), (["--before", 1984], 1), (["--layer", "trials"], 1), (["--top", 1], 1)],
)
@pytest.mark.parametrize("command", ["search", "neighbours"])
def test_options_narrow_the_results(run, command, options, found):
    assert len(run(command, "blood viscosity", *options, "--json").json()) == found


def test_neighbours_shows_each_edge_with_its_sentence(run):
    out = run("neighbours", "blood viscosity", "--predicate", "disrupts", "--type", "chemical").out
    claim, sentence = out.splitlines()
    assert claim == "Fish Oils DISRUPTS Blood Viscosity (asserted in 1)"
    assert sentence.startswith("  Fish Oils disrupts") and sentence.endswith("(PMID:1, 1980)")


def test_open_discovery(run):
    (hypothesis,) = run("discover", "fish oils", "--json").json()
    assert hypothesis["concept"]["id"] == RAYNAUD.id
    assert "Blood Viscosity" in run("discover", "fish oils").out.splitlines()[-1]


def test_closed_discovery_shows_each_step_in_the_direction_that_was_stated(run):
    lines = [line.strip() for line in run("discover", OIL.id, RAYNAUD.id).out.splitlines()]
    assert lines[0].startswith("1. Fish Oils → Blood Viscosity → Raynaud Disease")
    assert "; so Fish Oils may relieve it. (This rests on an association.)" in lines[1]
    assert lines[4] == "Raynaud Disease AUGMENTS Blood Viscosity (together in trials 1)"
    assert lines[5].endswith("(PMID:2, 1984)")


def test_help_names_every_ranker(run):
    text = "".join(run("discover", "--help").out.split())
    assert [ranker for ranker in RANKERS if ranker not in text] == []


def test_no_result_is_an_empty_list_and_no_failure(run):
    assert run("search", "zebra", "--json").json() == []
    assert run("search", "zebra") == (0, "", "No results.\n")


def test_cypher_parameters_are_json_or_else_strings(run):
    query = "MATCH (d:Document) WHERE d.year > $year AND d.layer = $layer RETURN d.id AS id"
    result = run("cypher", query, "--param", "year=1970", "--param", "layer=trials", "--json")
    assert result.json() == [{"id": "PMID:2"}]


@pytest.mark.parametrize(
    "command",
    [
        ["search", "viscosity"],
        ["neighbours", "fish oils"],
        ["discover", "fish oils", "raynaud disease"],
        ["cypher", "MATCH (d:Document) RETURN d.title, [d.title] AS `[/bold]`"],
    ],
)
def test_a_documents_text_is_neither_markup_nor_an_escape(run, command):
    out = run(*command).out
    assert "[/bold] [link=x]:smile:" in out
    assert not set(out) & set("\x1b\x07\x9b\u202e")


def test_vocab_lookup_needs_no_graph(run):
    assert run("vocab", "lookup", "acetylsalicylic acid", "--json").json()[0]["name"] == "Aspirin"
    assert run("vocab", "lookup", "mesh:d001241").out.startswith("Aspirin MESH:D001241 (drug)")


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        (["neighbours", "fish oyls"], 1, "Did you mean 'Fish Oils'"),
        (["discover", "fish oils", "--type", "fish"], 1, "no type 'fish'"),
        (["discover", "fish oils", "--ranker", "best"], 1, "no ranker 'best'"),
        (["discover", "fish oils", "--top", "many"], 2, "--top"),
        (["status", "--graph", "nowhere"], 1, "no graph in nowhere"),
        (["remove", "PMID:1", "--graph", "nowhere"], 1, "no graph in nowhere"),
        (["remove", "PMID:9"], 1, "no document PMID:9"),
        (["cypher", "RETURN $a", "--param", "a"], 2, "K=V"),
        (["cypher", "MATCH (n) DELETE n"], 1, "read"),
        (["sync"], 1, "NEO4J_URI"),
        (["search"], 2, "TEXT"),
        (["neighbors", "x"], 2, "neighbours"),
    ],
)
def test_a_mistake_is_one_line(run, tmp_path, command, status, cause):
    result = run(*command)
    assert (result.status, result.out, result.err.count("\n")) == (status, "", 1)
    assert cause in result.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_quiet(options):
    command = [sys.executable, "-m", "ui.cli", "status", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "ui.cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "discover" in result.stdout and "typer" in imported
    assert not imported & {"numpy", "polars", "rich", "spacy", "streamlit", "neo4j", "lxml"}


@pytest.mark.neo4j
def test_sync_then_cypher_on_the_server(run, neo4j_environment):
    assert run("sync", "--json").json()["nodes"] > 0
    query = "MATCH (d:Document) RETURN count(d) AS documents"
    assert run("cypher", query, "--graph", "nowhere", "--json").json() == [{"documents": 2}]


def test_a_list_of_starts_is_explained_before_it_is_ranked(run, tmp_path):
    (tmp_path / "starts.txt").write_text("fish oil\nzebra\n")
    out = run("discover", "--from", "starts.txt", "raynaud disease").out
    assert (
        out.index("Fish Oils (chemical, MESH:D005395)")
        < out.index("bridged")
        < out.index("not in this graph")
    )
    assert run("discover", "--from", "starts.txt", "a", "c").status == 2
    assert "missing.txt" in run("discover", "--from", "missing.txt", "raynaud disease").err


def test_notes_stay_out_of_the_json(run):
    result = run("discover", "fish oils", "blood viscosity", "--json")
    assert len(result.json()) == 1
    assert "already linked by 1 paper, since 1980" in result.err
