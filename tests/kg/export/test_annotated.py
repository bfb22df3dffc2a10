"""A stored graph as annotated text, read back by the `bioc` package."""

from dataclasses import replace

import bioc
import pandas as pd
import pytest
from bioc import biocxml, brat, pubtator

from kg.workspace import Workspace
from litbridge import Graph, LitbridgeError
from tests.kg.workspace.samples import ASPIRIN, VERSIONS, paper, relation


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("annotated")
    denial = replace(paper("PMID:1"), relations=(relation(negated=True, aspect="amount"),))
    with Workspace(folder / "graph").writer() as writer:
        writer.add([denial, paper("../a b", "ABL1"), paper("../A b", "ABL1")], VERSIONS)
    (folder / "more").write_text("1\ttreat\tChemical|MESH:D001241\tDisease|MESH:D010146\n")
    Graph(folder / "graph").import_claims(folder / "more")
    return Graph(folder / "graph")


def test_bioc(graph, tmp_path):
    summary = graph.export("bioc", out := tmp_path / "out")
    assert summary["claims"] == 4
    with out.open("rb") as file:
        bioc.validate(collection := biocxml.load(file))
    document = collection.documents[-1]
    assert (document.id, document.infons["year"]) == ("PMID:1", "1999")
    (passage,), (imported,) = document.passages, document.relations
    claim, _, control = passage.relations
    assert [claim.infons[key] for key in ("type", "negated", "aspect")] == [
        "INHIBITS",
        "true",
        "amount",
    ]
    assert [node.refid for node in claim.nodes + control.nodes] == "T1 T2 E2.trigger E1 T1".split()
    assert (imported.infons["source"], imported.infons["role1"]) == (
        "pubtator3",
        f"drug|{ASPIRIN.id}",
    )


def test_documents_may_be_read_a_few_at_a_time(graph, tmp_path, monkeypatch):
    graph.export("bioc", whole := tmp_path / "whole")
    monkeypatch.setattr("kg.export.annotations._DOCUMENTS_AT_ONCE", 2)
    graph.export("bioc", sliced := tmp_path / "sliced")
    assert sliced.read_text() == whole.read_text()


def test_pubtator_of_a_neighbourhood(graph, tmp_path):
    graph.export("pubtator", out := tmp_path / "out", around="litbridge:gene/ptgs1")
    (document,) = pubtator.loads(out.read_text())
    assert (document.pmid, document.text) == ("1", "Title.\nAspirin inhibits PTGS1.")
    assert [document.text[a.start : a.end] for a in document.annotations] == ["Aspirin", "PTGS1"]
    assert [(r.type, r.id1) for r in document.relations] == [("NEG_INHIBITS", ASPIRIN.id)]


def test_brat(graph, tmp_path):
    summary = graph.export("brat", tmp_path)
    assert (summary["documents"], summary["claims"], summary["left_out"]) == (3, 3, 1)
    assert len({path.name.lower() for path in tmp_path.iterdir()}) == 7
    document = brat.loads(*((tmp_path / f"PMID-1.{end}").read_text() for end in ("txt", "ann")))
    assert all(document.text[slice(*e.total_span)] == e.text for e in document.entities)
    assert [r.type for r in document.relations] == ["NEG_INHIBITS"]
    assert document.events[1].arguments == {"Theme": "E1", "Cause": "T1"}
    assert {note.text for note in document.notes} == {"PMID:1"}
    assert "\nNEG_INHIBITS\t" in (tmp_path / "annotation.conf").read_text()
    with pytest.raises(LitbridgeError, match="holds files"):
        graph.export("brat", tmp_path)


def test_kgx_names_the_aspect_and_the_source(graph, tmp_path):
    graph.export("kgx", tmp_path)
    edges = pd.read_csv(tmp_path / "edges.tsv", sep="\t").fillna("")
    assert edges[["object_aspect_qualifier", "primary_knowledge_source"]].to_numpy().tolist() == [
        ["activity", "infores:litbridge"],
        ["abundance", "infores:litbridge"],
        ["", "infores:pubtator"],
    ]
