import pytest

from kg.ask import neighbours
from kg.ask.neighbourhood import edge, layers, neighbourhood
from kg.errors import LitbridgeError
from tests.kg.ask.papers import concept, graph, paper

PAIN = [concept("ache", "disease")]


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return graph(
        tmp_path_factory.mktemp("graph"),
        paper("1", "[A1] <INHIBITS> [B1].", "So [A1] <INHIBITS> [B1].", year=1990),
        paper("2", "[A1] <INHIBITS> [B1].", year=2000, layer="trials"),
        paper("3", "[A1] <?INHIBITS> [B1].", "[A1] <!CAUSES> [C1].", year=2001),
        paper("4", "[A1] <!INHIBITS> [B1].", "[A1] <TREATS> [ache].", concepts=PAIN),
        paper("5", "[A1] <INHIBITS> [B1].", "[A1] <CAUSES> [D1].", year=1980, retracted=True),
        paper("6", "[E1] <PRODUCES> [A1].", year=2002),
    )


def test_an_edge_counts_documents_and_quotes_each_once(snapshot):
    edge = neighbours(snapshot, "a1")[0]
    assert (edge["subject"]["name"], edge["object"]["name"]) == ("A1", "B1")
    assert (edge["support"], edge["hedged"], edge["denied"], edge["first_year"]) == (2, 1, 1, 1990)
    assert [(item["document"], item["sentence"], item["hedged"]) for item in edge["evidence"]] == [
        ("1", "A1 inhibits B1.", False),
        ("2", "A1 inhibits B1.", False),
        ("3", "A1 perhaps inhibits B1.", True),
    ]


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ({}, {"INHIBITS": 2, "TREATS": 1, "PRODUCES": 1}),
        ({"predicate": "affects"}, {"INHIBITS": 2, "TREATS": 1}),
        ({"type": "Disease"}, {"TREATS": 1}),
        ({"type": "gene"}, {"INHIBITS": 2, "PRODUCES": 1}),
        ({"layer": "trials"}, {"INHIBITS": 1}),
        ({"before": 2000}, {"INHIBITS": 1}),
        ({"before": 1990}, {}),
        ({"top": 1}, {"INHIBITS": 2}),
        ({"since": 2000}, {"INHIBITS": 1, "PRODUCES": 1}),
        ({"confidence": 0.9}, {"INHIBITS": 2}),
    ],
)
def test_filters(snapshot, options, found):
    edges = neighbours(snapshot, "A1", **options)
    assert {edge["predicate"]: edge["support"] for edge in edges} == found


@pytest.mark.parametrize("options", [{"predicate": "CURES"}, {"type": "planet"}, {"top": -1}])
def test_a_bad_option_is_named(snapshot, options):
    with pytest.raises(LitbridgeError, match=str(*options.values())):
        neighbours(snapshot, "A1", **options)


def test_a_hub_says_how_many_neighbours_are_left_out(snapshot):
    found = neighbourhood(snapshot, "A1", top=1)
    assert ([n["name"] for n in found["neighbours"]], found["left_out"]) == (["B1"], 2)
    assert [link["predicate"] for link in found["links"]] == ["INHIBITS"]


def test_whom_papers_studied_comes_after_their_topics(tmp_path):
    people = [concept("patients", "population"), concept("germ", "species")]
    common = [paper(id, "[A1] <PROCESS_OF> [patients].", concepts=people) for id in "ab"]
    snapshot = graph(tmp_path, *common, paper("c", "[germ] <CAUSES> [A1].", concepts=people))
    found = neighbourhood(snapshot, "A1")
    assert [each["name"] for each in found["neighbours"]] == ["germ", "patients"]
    for links in (found["links"], layers(snapshot, "A1")[0]["links"]):
        assert [link["predicate"] for link in links] == ["CAUSES", "PROCESS_OF"]


def test_an_edge_has_its_denials(snapshot):
    found = edge(snapshot, "A1", "inhibits", "B1", top=1)
    assert [item["document"] for item in found["evidence"] + found["denials"]] == ["1", "4"]
    with pytest.raises(LitbridgeError, match="No document states"):
        edge(snapshot, "A1", "CAUSES", "C1")


def test_a_layer_begins_with_what_it_alone_states(snapshot):
    articles, trials = layers(snapshot, "A1")
    assert (articles["total"], articles["alone"], trials["total"], trials["alone"]) == (3, 2, 1, 0)
    assert [link["elsewhere"] for link in articles["links"]] == [[], [], ["trials"]]
    assert [(link["support"], link["elsewhere"]) for link in trials["links"]] == [(1, ["articles"])]
