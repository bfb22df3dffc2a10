import json
import random
from xml.etree import ElementTree

import numpy as np
import pytest

from kg.discovery import RANKERS
from kg.errors import LitbridgeError
from kg.workspace import Workspace
from litbridge.evaluation.discovery import fitting
from litbridge.evaluation.discovery.scoring import average_precision
from litbridge.evaluation.discovery.slices import Slice
from tests.kg.ask.papers import paper
from tests.kg.discovery.asking import graph
from tests.ui.cli.conftest import run  # noqa: F401


def field(seed):
    """Eight topics of ten genes. Until 2000, no paper has an even gene with one four further on."""
    chance = random.Random(seed)
    for number in range(720):
        topic, year = number % 8, 1990 if number < 480 else 2000
        genes = chance.sample(range(10), 3)
        if year < 2000:
            genes = [gene for gene in genes if gene % 2 or gene + 4 not in genes]
        names = " ".join(f"[T{topic}G{gene}]" for gene in genes)
        yield paper(str(number), f"{names} [Hub{chance.randrange(3)}]", year=year)


@pytest.fixture(scope="module")
def fields(tmp_path_factory):
    return [graph(tmp_path_factory.mktemp("field"), *field(seed)) for seed in range(2)]


def test_ties_share_a_rank_and_an_unranked_link_is_missed():
    ranks, hits = np.array([1, 2.5, 2.5, 4]), np.array([True, False, True, False])
    assert average_precision(ranks, hits, 3) == pytest.approx((1 + 2 / 2.5) / 3)


def test_which_later_links_count(tmp_path):
    earlier = ["[A1] [B1] [Old]"] * 10 + ["[B1] [Specific] [Once] [Common]", "[Unreached]"]
    later = ["[A1] [Specific] [Old] [Common] [Unborn]"] * 4 + ["[A1] [Once] [Unreached]"]
    later += ["[Common]"] * 20
    dated = [(text, 1990) for text in earlier] + [(text, 2000) for text in later]
    graph(tmp_path, *(paper(str(n), text, year=year) for n, (text, year) in enumerate(dated)))
    cut = Slice(Workspace(tmp_path).snapshot(), 2000)
    (case,) = cut.cases(10)
    names = cut.earlier.concepts["name"]
    assert names[case.candidates].to_list() == ["Common", "Once", "Specific"]
    assert names.filter(case.links["specific"]).to_list() == ["Specific"]
    assert names.filter(case.links["any"]).to_list() == ["Common", "Once", "Specific", "Unreached"]


def test_every_ranker_is_scored_and_drawn(run, fields, tmp_path):  # noqa: F811
    command = ["evaluate", "discovery", "--cutoff", 2000, "--starts", 12, "--graph", fields[0].path]
    _, later = run(*command, "--json", "--plot", "plot.svg").json()["scores"]
    scores = {row["ranker"]: row["map"] for row in later["rankers"]}
    assert list(scores) == [*RANKERS, "random"]
    assert all(score["low"] <= score["value"] <= score["high"] for score in scores.values())
    assert min(scores["learned"]["low"], scores["jaccard"]["low"]) > scores["random"]["high"]
    assert set(scores) < {part.text for part in ElementTree.parse(tmp_path / "plot.svg").iter()}
    assert "the best baseline" in run(*command).out


def test_a_cut_off_needs_documents_on_both_sides(fields):
    with pytest.raises(LitbridgeError, match="720 earlier documents and 0 later"):
        fields[0].evaluate_discovery(2020)


def test_training_leaves_each_graph_out_and_gives_usable_weights(run, fields, tmp_path):  # noqa: F811
    slices = [f"{each.path}:2000" for each in fields]
    reports = run("train-ranker", *slices, "--out", "own.json", "--starts", 16, "--json").json()
    assert list(reports) == slices
    assert all(
        report["scores"][-1]["rankers"][0]["map"]["value"] > 0.5 for report in reports.values()
    )
    assert json.loads((tmp_path / "own.json").read_text())["features"]
    best = fields[0].discover("T0G4", before=2000, ranker="own.json")[0]
    assert best["concept"]["name"].startswith("T0")


def test_the_gradient_is_that_of_the_softmax_loss():
    chance = np.random.default_rng(0)
    lists = fitting.Targets(*(chance.random(shape) for shape in ((2, 5, 3), (2, 5), (2, 5))))
    weights = [chance.normal(size=shape) for shape in ((3, 4), 4, 4, 3)]

    def loss(hidden, bias, output, linear):
        units = np.maximum(lists.rows @ hidden + bias, 0)
        odds = np.exp(units @ output + lists.rows @ linear + lists.offset)
        return -(lists.gain * np.log(odds / odds.sum(axis=1, keepdims=True))).sum() / 2

    nudges = [chance.normal(size=part.shape) * 1e-7 for part in weights]
    expected = sum(map(np.vdot, fitting._gradients(weights, lists), nudges))
    assert loss(*map(np.add, weights, nudges)) - loss(*weights) == pytest.approx(expected, rel=1e-3)


def test_relatedness_is_compared_with_judgements(fields, tmp_path):
    rows = ["a\tb\tscore", "t0g1\tt0g3\t9", "t1g1\tt1g3\t9", "t0g1\tt5g3\t1", "t0g1\tzebra\t5"]
    (file := tmp_path / "pairs.tsv").write_text("\n".join(rows))
    (found,) = fields[0].evaluate_relatedness([file])
    assert (found["pairs"], found["covered"], found["spearman"]) == (4, 3, pytest.approx(0.866))
