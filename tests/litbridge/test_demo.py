import json

import pytest

from litbridge import Graph, demo

RECORDS = [json.loads(line) for line in demo.ABSTRACTS.read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "graph"
    demo.build(path)
    return Graph(path)


def test_every_record_says_that_it_is_synthetic():
    assert all(r["id"].startswith("DEMO:") and "Synthetic" in r["journal"] for r in RECORDS)
    assert {record["layer"] for record in RECORDS} == {"articles", "trials", "social"}


def test_all_of_it_is_built(graph):
    status = graph.status()
    assert status["documents"] == len(RECORDS)
    assert status["claims"] > len(RECORDS) / 2
    assert status["events"] > 10


def test_the_question_is_answered_through_bridges_alone(graph):
    a, c = demo.QUESTION
    assert graph.resolve(c) in [hypothesis["concept"] for hypothesis in graph.discover(a, top=10)]
    paths = [found["path"] for found in graph.discover(a, c)]
    assert {len(path) for path in paths} == {3}
    assert {"Blood Viscosity", "Platelet Aggregation"} <= {path[1]["name"] for path in paths}
