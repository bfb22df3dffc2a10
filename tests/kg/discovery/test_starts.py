import pytest

from kg.errors import LitbridgeError
from tests.kg.discovery.asking import graph, papers, targets


@pytest.fixture(scope="module")
def genes(tmp_path_factory):
    texts = ["[Direct] [Goal]", "[Goal] [Narrow] [Hub]", "[Lonely]"]
    texts += [f"[{gene}] [Narrow] [Hub]" for gene in ("G1", "G2", "G3")]
    texts += [f"[Other{number}] [Hub]" for number in range(40)]
    texts += ["[G1] [G2] [G3] [Listed]", "[Listed] [Goal]"]
    return graph(tmp_path_factory.mktemp("genes"), *papers(*texts))


def test_each_name_gets_a_row(genes):
    rows = genes.discover_from(["Lonly", "lonely", "g1", "TEST:Direct", "g1"], "Goal")["starts"]
    assert [(row["name"], row["status"]) for row in rows] == [
        ("TEST:Direct", "direct"),
        ("g1", "bridged"),
        ("lonely", "no path"),
        ("Lonly", "not in this graph"),
    ]
    assert rows[0]["direct"]["documents"] == ["0"]
    assert {bridge["name"] for bridge in rows[1]["bridges"]} == {"Narrow", "Hub", "Listed"}
    assert "Did you mean 'Lonely'" in rows[3]["note"]


def test_neither_a_hub_nor_one_papers_list_is_a_surprise(genes):
    narrow, *others = genes.discover_from(["G1", "G2", "G3"], "Goal")["shared"]
    assert (narrow["concept"]["name"], len(narrow["starts"])) == ("Narrow", 3)
    assert narrow["q"] < 0.05 < min(other["q"] for other in others)
    assert sorted(targets(others)) == ["Hub", "Listed"]


def test_an_empty_list_is_refused(genes):
    with pytest.raises(LitbridgeError, match="empty"):
        genes.discover_from([" "], "Goal")
