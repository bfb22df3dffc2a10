"""The commands that write other tools' formats, with no extractor."""

from pathlib import Path

import pytest

from tests.kg.ask.papers import graph, paper
from ui.cli.annotating import Format

PAPER = paper("PMID:1", "[ABL] <INHIBITS> [BCR].", "[COX] <CAUSES> [EGF].")


@pytest.fixture(autouse=True)
def papers(tmp_path, monkeypatch):
    graph(tmp_path / "litbridge-graph", PAPER)
    monkeypatch.setattr(
        "loaders.workers.annotate_all", lambda documents, *_: (PAPER for _ in documents)
    )


def test_export_says_what_it_wrote(run):
    assert run("export", "graphml", "g.xml") == (0, "Wrote 4 nodes and 2 edges to g.xml.\n", "")
    summary = run("export", "semmeddb", "a.csv", "--around", "abl", "--json").json()
    assert summary == {"files": ["a.csv"], "claims": 1}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["rdf", "out"], "kgx, neo4j, graphml"), (["kgx", "out", "--around", "zzzz"], "'zzzz'")],
)
def test_a_mistaken_export_writes_nothing(run, arguments, cause):
    status, out, err = run("export", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err and not Path("out").exists()


def test_import_says_what_it_read_and_skipped(run):
    rows = (
        "1\ttreat\tChemical|MESH:D001241\tDisease|MESH:D010146\n" + "2\tlove\tGene|1\tGene|2\n" * 2
    )
    Path("relations").write_text(rows)
    assert run("import", "relations") == (
        0,
        "Read 1 claim of 1 paper from pubtator3: 1 new.\n",
        "Skipped relations, line 2: it has the unknown predicate 'love', and 1 more like it.\n",
    )
    assert run("import", "relations", "--json").json()["added"] == 0


@pytest.mark.parametrize("format", Format)
def test_annotate_prints_a_format_only_for_usable_records(run, format):
    Path("in.jsonl").write_text('{"id": "x"}\n')
    assert run("annotate", "in.jsonl", "--format", format)[:2] == (1, "")
    Path("in.jsonl").write_text('{"id": "x"}\n{"text": "One."}\n{"text": "Two."}\n')
    status, out, err = run("annotate", "in.jsonl", "--format", format)
    assert (status, out.count("INHIBITS")) == (0, 2)
    assert err.endswith("2 documents annotated, 1 skipped.\n")
