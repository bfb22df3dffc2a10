"""From files to answers, through the real extractor."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

RECORDS = [
    {"id": "PMID:2", "year": 2001, "title": "A trial.", "abstract": "Imatinib inhibits ABL1."},
    {"id": "PMID:1", "year": 1999, "text": "Aspirin inhibits PTGS1."},
]


@pytest.fixture
def papers(tmp_path):
    (path := tmp_path / "papers.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in RECORDS))
    return path


def test_build_ask_and_build_again(run, papers):
    built = run("build", papers)
    assert (built.status, built.err) == (0, "")
    assert built.out.startswith("2 documents added.\nlitbridge-graph holds 2 documents")
    (edge,) = run("neighbours", "imatinib", "--json").json()
    assert (edge["predicate"], edge["object"]["id"]) == ("INHIBITS", "NCBIGene:25")
    assert edge["evidence"][0]["sentence"] == "Imatinib inhibits ABL1."
    assert run("build", papers).out.startswith("0 documents added, 2 unchanged.")


def test_a_deletion_or_a_removal_takes_the_evidence_too(run, papers):
    run("build", papers)
    Path("update.xml").write_text("<DeleteCitation><PMID>1</PMID></DeleteCitation>")
    summary = run("build", "update.xml", "--json").json()
    assert (summary["removed"], summary["graph"]["documents"]) == (1, 1)
    assert run("search", "aspirin", "--json").json() == []
    assert run("remove", "PMID:2", "--json").json() == ["PMID:2"]
    assert run("status", "--json").json()["claims"] == 0


def test_a_bad_record_is_named_and_the_rest_are_built(run, papers):
    papers.write_text(papers.read_text() + "{broken\n")
    built = run("build", papers, "--layer", "mine")
    assert built.out.startswith("2 documents added, 1 skipped.")
    assert built.err.startswith(f"Skipped {papers}, line 3: it is not valid JSON")
    assert run("status", "--json").json()["layers"] == {"mine": 2}


@pytest.mark.parametrize("command", ["build", "annotate"])
def test_input_with_no_usable_record_is_a_failure(run, papers, command):
    papers.write_text('{"id": "x"}\n')
    assert run(command, papers).status == 1


def test_a_missing_file_makes_no_graph(run):
    assert run("build", "typo.xml") == (
        1,
        "",
        "litbridge: Cannot read typo.xml: there is no such file or folder.\n",
    )
    assert not Path("litbridge-graph").exists()


def test_a_path_may_begin_with_a_tilde(run, papers):
    built = run("build", papers.rename("~papers.jsonl"), "--graph", "~my-graph", "--json")
    assert built.json()["added"] == 2


@pytest.mark.parametrize("option", ["--layer", "--graph"])
def test_a_name_that_is_not_utf8_is_refused(run, papers, option):
    refused = run("build", papers, option, "caf\udce9")
    assert (refused.status, refused.err.count("\n")) == (1, 1)
    assert list(Path().iterdir()) == [Path(papers.name)]


def test_cypher_prints_valid_json_for_numbers_that_json_lacks(run, papers):
    run("build", papers)
    rows = run("cypher", "RETURN 0.0 / 0 AS x, [-1.0 / 0] AS y", "--json").json()
    assert rows == [{"x": "NaN", "y": ["-Infinity"]}]


def test_annotate_takes_json_as_the_other_commands_do(run, papers):
    assert run("annotate", papers, "--json") == run("annotate", papers)
    assert run("annotate", papers, "--json", "--format", "pubtator").status == 2


def test_annotate_of_an_empty_pipe_prints_nothing(run, papers, monkeypatch):
    papers.write_text("")
    with papers.open() as empty:
        monkeypatch.setattr("sys.stdin", empty)
        assert run("annotate") == (0, "", "")


def test_annotate_prints_a_line_a_document_in_input_order(run, papers):
    first, second = map(json.loads, run("annotate", papers).out.splitlines())
    assert (first["id"], second["id"]) == ("PMID:2", "PMID:1")
    assert first["sentences"] == [[0, 8], [9, 32]]
    names = {entity["id"]: entity["text"] for entity in second["entities"]}
    (relation,) = second["relations"]
    assert (names[relation["subject"]], names[relation["object"]]) == ("Aspirin", "PTGS1")


def test_annotate_with_given_entities(run, papers):
    entities = [{"start": 0, "end": 4, "type": "dsyn", "concept": "MESH:D003920"}]
    papers.write_text(json.dumps({"id": "x", "text": "Zork and aspirin.", "entities": entities}))
    (entity,) = run("annotate", papers, "--given-entities").json()["entities"]
    assert (entity["text"], entity["concept"]) == ("Zork", "MESH:D003920")


def test_annotate_standard_input_as_pubtator():
    command = [sys.executable, "-m", "ui.cli", "annotate", "--format", "pubtator"]
    result = subprocess.run(command, input=json.dumps(RECORDS[0]), capture_output=True, text=True)
    assert result.stderr == ""
    assert result.stdout.startswith("2|t|A trial.\n2|a|Imatinib inhibits ABL1.\n")
    assert "2\t27\t31\tABL1\tgene\tNCBIGene:25\n" in result.stdout


def test_the_demo_keeps_to_its_own_folder_and_its_suggestions_work(run, monkeypatch):
    monkeypatch.setenv("LITBRIDGE_GRAPH", "mine")
    demo = run("demo")
    assert (demo.status, demo.err) == (0, "")
    assert "synthetic" in demo.out and "→" in demo.out
    assert [path.name for path in Path().iterdir()] == ["litbridge-demo"]
    suggestions = [line for line in demo.out.splitlines() if line.startswith("  litbridge")]
    for line in suggestions[:3]:
        assert run(*shlex.split(line)[1:], "--json").json(), line


def test_build_with_nothing_to_do_says_what_it_takes(run):
    refused = run("build")
    assert (refused.status, "--around" in refused.err) == (2, True)


def test_columns_can_be_named(run):
    Path("notes.csv").write_text("Key,Remark\n7,Aspirin inhibits PTGS1.\n")
    columns = ["--column", "id=Key", "--column", "text=Remark"]
    assert run("annotate", "notes.csv", *columns).json()["id"] == "7"
    assert run("build", "notes.csv", *columns, "--json").json()["graph"]["claims"] == 1


def test_refresh_extracts_again_what_other_settings_made(run, papers):
    papers.write_text(json.dumps({"id": "x", "text": "ZX-4471 inhibits PTGS1 in mice."}))

    def concepts(*options):
        return len(run("annotate", papers, *options).json()["entities"])

    few, many = concepts("--entities", "dictionary"), concepts()
    built = run("build", papers, "--entities", "dictionary", "--json").json()
    assert built["graph"]["concepts"] == few < many
    papers.unlink()
    refreshed = run("build", "--refresh", "--json").json()
    assert (refreshed["refreshed"], refreshed["graph"]["concepts"]) == (1, many)
    assert run("build", "--refresh").out.startswith("0 documents added.\n")


def test_a_new_vocabulary_refreshes_only_what_it_affects_and_imports_stay(run, papers):
    zork = {"id": "PMID:3", "text": "Zorkamab inhibits PTGS1."}
    papers.write_text(papers.read_text() + json.dumps(zork))
    Path("relations.tsv").write_text("3\ttreat\tChemical|MESH:D001241\tDisease|MESH:D010146\n")
    Path("mine.csv").write_text("id,name,type\nLAB:1,zorkamab,drug\n")
    run("build", papers)
    assert run("import", "relations.tsv").status == run("vocab", "add", "mine.csv").status == 0
    assert "LAB:1" in run("annotate", papers, "--graph", "litbridge-graph").out
    refreshed = run("build", "--refresh", "--json").json()
    assert refreshed["refreshed"] == 1
    assert run("neighbours", "LAB:1", "--json").json()[0]["predicate"] == "INHIBITS"
    assert run("neighbours", "pain", "--json").json()[0]["evidence"][0]["document"] == "PMID:3"
    assert run("build", "--refresh", "--json").json()["refreshed"] == 0
