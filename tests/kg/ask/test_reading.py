import pytest

from kg.errors import LitbridgeError
from litbridge import Graph
from tests.kg.ask import papers
from tests.kg.workspace.samples import paper


@pytest.fixture
def graph(tmp_path):
    papers.graph(tmp_path, paper("a#1"), paper("b", "ABC1", year=None))
    return Graph(tmp_path)


def test_a_document_comes_back_annotated(graph):
    found = graph.document("a#1")
    assert [(e["id"], e["text"], e["type"]) for e in found["entities"]] == [
        ("T1", "Aspirin", "drug"),
        ("T2", "PTGS1", "gene"),
    ]
    assert [(r["subject"], r["predicate"], r["object"]) for r in found["relations"]] == [
        ("T1", "INHIBITS", "T2")
    ]
    assert found["events"][1]["arguments"][0] == {"role": "Theme", "ref": "E1"}
    assert [(item["role"], item["name"]) for item in found["listed"]] == [("heading", "Pain")]
    with pytest.raises(LitbridgeError, match="no document 'c'"):
        graph.document("c")


def test_spellings(graph):
    assert graph.spellings(["MESH:D001241"], ["b"]) == {"b": {"Aspirin": "MESH:D001241"}}


def test_the_overview_counts(graph):
    assert graph.overview() == {
        **{"documents": 2, "concepts": 4, "claims": 2, "events": 4, "undated": 1},
        "years": [{"year": 1999, "layer": "articles", "documents": 1}],
        "layers": {"articles": 2},
        "types": {"gene": 2, "disease": 1, "drug": 1},
        "predicates": {"INHIBITS": 2},
    }


def test_a_mere_heading_is_offered_after_what_the_texts_name(tmp_path):
    texts = ["[Alpha].", "[Alpha] and [Beta].", "Nothing."]
    papers.graph(tmp_path, *(papers.paper(text, text, headings=["Beta"]) for text in texts))
    offered = [(each["name"], each["documents"]) for each in Graph(tmp_path).commonest()]
    assert offered == [("Alpha", 2), ("Beta", 3)]


def test_a_pinned_graph_takes_corrections_but_no_new_documents(graph):
    pinned = graph.pinned()
    graph.drop("Pain")
    assert pinned.version() == graph.version()
    papers.graph(graph.path, paper("c"))
    assert (pinned.overview()["documents"], pinned.overview()["concepts"]) == (2, 3)
    assert pinned.version() != graph.version()
