"""The benchmarks still run, on a tiny synthetic graph. No figure is judged."""

import sys

import polars as pl
import pytest

from bench import __main__ as command_line
from bench import calls, commands, costs, papers, stand_in, subjects, synthetic
from bench.figures import Figure
from bench.synthetic.world import World
from kg.records import Concept, Document
from kg.workspace import Workspace
from litbridge import Graph
from ui.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks read /proc")

CONCEPTS = [
    Concept(f"TEST:{name}", f"{name} {type_}", type_)
    for type_ in ("gene", "disease", "drug")
    for name in (f"{type_[:2]}{a}{b}" for a in "abcdefghij" for b in "klmnopqrst")
]


@pytest.fixture(scope="module")
def generate(tmp_path_factory):
    world = World(CONCEPTS)

    def generate():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(synthetic, "World", lambda _: world)
            patch.setattr(synthetic, "SHARD_DOCUMENTS", 25)
            synthetic.generate(folder := tmp_path_factory.mktemp("synthetic") / "graph", 40)
        return folder

    return generate


@pytest.fixture(scope="module")
def graph(generate):
    return generate()


def test_synthetic_rows_are_repeatable(generate, graph):
    first, second = (Workspace(folder).snapshot() for folder in (graph, generate()))
    for table in ("documents", "concepts", "mentions", "claims", "events"):
        assert getattr(first, table).collect().equals(getattr(second, table).collect())


def test_synthetic_rows_agree_with_one_another(graph):
    snapshot = Workspace(graph).snapshot()
    texts = snapshot.documents.select(document="id", whole="text")
    written = pl.col("whole").str.slice("start", pl.col("end") - pl.col("start"))
    mentions = snapshot.mentions.filter(role="text").join(texts, on="document").collect()
    events = snapshot.events.join(texts, on="document").collect()
    assert mentions.select((written == pl.col("text")).all()).item()
    assert events.select((written == pl.col("trigger")).all()).item()
    assert set(snapshot.mentions.collect()["concept"]) == set(snapshot.concepts.collect()["id"])
    inner = events["arguments"].explode().struct.field("event").drop_nulls()
    assert set() < set(inner) < set(events["id"])


def test_a_run_prints_each_figure_and_leaves_the_graph_alone(generate, monkeypatch, capsys):
    graph = generate()
    files = sorted(graph.rglob("*"))
    monkeypatch.setattr(subjects, "RANKS", (0, 20))
    monkeypatch.setattr(sys, "argv", ["bench", "calls", "--graph", str(graph)])
    status, printed = command_line.main(), capsys.readouterr().out
    assert not status, printed
    assert all(f"\n{name} " in printed for name in calls.CALLS)
    assert sorted(graph.rglob("*")) == files


def test_each_timed_query_is_a_command(graph):
    for arguments in commands.queries(subjects.subjects(graph)[0], graph).values():
        with pytest.raises(SystemExit) as end:
            main(list(map(str, arguments)))
        assert not end.value.code, arguments


def test_the_stand_in_builds_a_graph(tmp_path):
    paper = Document("PMID:1", "Sphingolipids. " + "Phosphorylation of mitochondria. " * 3)
    stand_in.build(papers.write([paper], tmp_path / "papers.jsonl"), tmp_path / "graph")
    status = Graph(tmp_path / "graph").status()
    assert [status[key] for key in ("documents", "concepts", "claims", "events")] == [1, 3, 2, 1]


def test_a_failed_process_gives_no_figure():
    figure = costs.python("-c", "raise SystemExit('no graph')").figure("status")
    assert str(figure).split() == ["status", "FAILED", "status", "1:", "no", "graph"]


@pytest.mark.parametrize(
    ("target", "verdict"),
    [({"at_most": 2}, "met"), ({"at_most": 1}, "MISSED"), ({"at_least": 3}, "MISSED")],
)
def test_a_figure_says_whether_it_meets_its_target(target, verdict):
    assert str(Figure("name", 2, "s", **target)).split()[-1] == verdict
