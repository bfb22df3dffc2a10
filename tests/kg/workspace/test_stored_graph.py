"""Never regenerate `format-1`: it stands for the graphs that users already have."""

import shutil
from pathlib import Path

import pytest

from kg.records import Document, Heading, Section
from kg.workspace import Workspace, fingerprint
from litbridge import Graph, LitbridgeError
from tests.kg.workspace.samples import VERSIONS, paper


@pytest.fixture
def graph(tmp_path):
    return Graph(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "graph"))


def stated(graph):
    edges = graph.neighbours("MESH:D001241")
    return sorted((e["evidence"][0]["document"], e["predicate"], e["object"]["id"]) for e in edges)


def test_all_that_users_store_is_read(graph):
    # The claim of b is rejected, a name of c relinked, d removed, and PMID:3 imported.
    assert stated(graph) == [
        ("PMID:3", "TREATS", "MESH:D010146"),
        ("a", "INHIBITS", "litbridge:gene/ptgs1"),
        ("c", "INHIBITS", "NCBIGene:1956"),
        ("e", "INHIBITS", "litbridge:gene/braf"),
    ]
    assert [graph.status()[key] for key in ("documents", "claims", "events")] == [5, 4, 7]
    assert [(m["c"]["name"], m["starred"], m["note"]) for m in graph.marks()] == [
        ("Pain", True, "Worth a look.")
    ]
    assert [(q["query"], q["limit"]) for q in graph.queries()] == [("aspirin", 10)]
    assert [concept["id"] for concept in graph.lookup("zorkamab")] == ["LAB:1"]
    assert graph.check() == []


def test_it_knows_its_documents_again_and_takes_changes(graph):
    text, sections = "Title. Aspirin inhibits PTGS1.", (Section("RESULTS", 7, 30),)
    document = Document("a", text, "Title.", 1999, sections=sections, headings=(Heading("Pain"),))
    with Workspace(graph.path).writer() as writer:
        assert list(writer.documents(["a"])) == [document]
        assert writer.fingerprint("a") == fingerprint(document)
        writer.remove(["a", "e", "PMID:3"])
        writer.add([paper("f")], VERSIONS)
    for correction in graph.corrections():
        graph.undo(correction["id"])
    assert [(id, gene.rpartition("/")[2]) for id, _, gene in stated(graph)] == [
        ("b", "abl1"),
        ("c", "egfr"),
        ("f", "ptgs1"),
    ]


@pytest.mark.parametrize(
    ("file", "use"),
    [
        ("manifest.json", Graph.status),
        ("manifest.json", lambda graph: graph.remove("a")),
        ("corrections.json", Graph.status),
        ("marks.json", lambda graph: graph.mark("MESH:D001241", "MESH:D010146", note="")),
        ("queries.json", lambda graph: graph.drop_query("aspirin")),
        ("vocabularies/index.json", Graph.status),
    ],
)
def test_a_file_of_a_newer_format_is_refused_and_left_alone(graph, file, use):
    (graph.path / file).write_text(newer := '{"format": 2, "other": "keys"}')
    with pytest.raises(LitbridgeError, match=f"{file} has format 2.*Upgrade"):
        use(graph)
    assert (graph.path / file).read_text() == newer
