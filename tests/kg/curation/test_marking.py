import pytest

from kg.curation import starred
from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.ask import papers


@pytest.fixture
def graph(tmp_path):
    papers.graph(tmp_path, papers.paper("1", "[A1] and [C1]."))
    return Graph(tmp_path)


def test_a_mark_changes_only_what_is_given(graph):
    graph.mark("a1", "c1", starred=True)
    graph.mark("a1", "c1", note="Ask the lab")
    assert starred(graph.path) == [("TEST:A1", "TEST:C1")]
    mark = graph.mark("a1", "c1", dismissed=True)
    assert (mark["starred"], mark["dismissed"], mark["note"]) == (False, True, "Ask the lab")
    assert graph.marks() == [mark]


def test_a_mark_invalidates_nothing(graph):
    version = Workspace(graph.path).snapshot().version
    graph.mark("A1", "C1", starred=True, note="!")
    assert Workspace(graph.path).snapshot().version == version


def test_a_mark_outlives_its_concepts_until_it_is_cleared(graph):
    graph.mark("A1", "C1", starred=True)
    graph.remove("1")
    assert [mark["c"]["name"] for mark in graph.marks()] == ["C1"]
    graph.mark("TEST:A1", "TEST:C1", starred=False)
    assert graph.marks() == []


def test_no_graph_has_no_stars(tmp_path):
    assert starred(tmp_path / "absent") == []
