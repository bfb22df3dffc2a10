"""The commands that write other tools' formats, with no extractor."""

from pathlib import Path

import pytest

from tests.kg.ask.papers import graph, paper
from ui.cli.building import Format

PAPER = paper("PMID:1", "[ABL] <INHIBITS> [BCR].", "[COX] <CAUSES> [EGF].")


@pytest.fixture(autouse=True)
def papers(tmp_path, monkeypatch):
    graph(tmp_path / "litbridge-graph", PAPER)
    monkeypatch.setattr(
        "loaders.workers.annotate_all", lambda documents, _: (PAPER for _ in documents)
    )


def test_export_says_what_it_wrote(run):
    assert run("export", "graphml", "g.xml") == (0, "Wrote 4 nodes and 2 edges to g.xml.\n", "")
    summary = run("export", "semmeddb", "a.csv", "--around", "abl", "--json").json()
    assert summary == {"files": ["a.csv"], "claims": 1}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["rdf", "out"], "kgx, graphml, semmeddb"), (["kgx", "out", "--around", "zzzz"], "'zzzz'")],
)
def test_a_mistaken_export_writes_nothing(run, arguments, cause):
    status, out, err = run("export", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err and not Path("out").exists()


@pytest.mark.parametrize("format", Format)
def test_annotate_prints_a_format_only_for_usable_records(run, format):
    Path("in.jsonl").write_text('{"id": "x"}\n')
    assert run("annotate", "in.jsonl", "--format", format)[:2] == (1, "")
    Path("in.jsonl").write_text('{"id": "x"}\n{"text": "One."}\n{"text": "Two."}\n')
    status, out, err = run("annotate", "in.jsonl", "--format", format)
    assert (status, out.count("INHIBITS")) == (0, 2)
    assert err.endswith("2 documents annotated, 1 skipped.\n")
