"""Builds on a real Dask scheduler and workers, which are processes on the loopback interface."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from kg.records import Document
from kg.workspace import Workspace
from litbridge import Graph, LitbridgeError
from loaders.workers.cluster import connected
from tests.kg.workspace.samples import content, ids
from tests.loaders.extractors import documents, ingest

ROOT = Path(__file__).parents[3]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask(folder, role, *arguments):
    settings = {"PYTHONPATH": str(ROOT), "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1"}
    command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *arguments]
    settings["DASK_TEMPORARY_DIRECTORY"] = str(folder)
    process = psutil.Popen(
        command, cwd=folder, env=os.environ | settings, stderr=subprocess.DEVNULL
    )
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for each in (process, *process.children(recursive=True)):
                each.kill()
        process.wait()


@contextmanager
def scheduler(folder):
    file = folder / "scheduler.json"
    with dask(folder, "scheduler", "--port", "0", "--scheduler-file", str(file)) as process:
        while not (file.exists() and file.read_text().endswith("}")):
            assert process.poll() is None
            time.sleep(0.05)
        yield process, json.loads(file.read_text())["address"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Of a cluster whose one worker has two threads, and a nanny that restarts it."""
    folder = tmp_path_factory.mktemp("dask")
    with scheduler(folder) as (_, address), dask(folder, "worker", address, "--nthreads", "2"):
        yield address


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr("loaders.workers.tasks._BATCH_DOCUMENTS", 3)


@pytest.fixture
def papers(tmp_path):
    drugs = ("Aspirin", "Zorkamab", "Imatinib")
    records = (
        {"id": str(n), "text": f"{drugs[n % 3]} inhibits PTGS{n % 2 + 1}."} for n in range(60)
    )
    (path := tmp_path / "papers.jsonl").write_text("\n".join(map(json.dumps, records)))
    return path


def test_a_document_that_kills_workers_costs_only_itself(address, tmp_path):
    workspace, good = Workspace(tmp_path), documents(20)
    with connected(address) as cluster:
        summary = ingest([*good[:9], Document("bad", "die"), *good[9:]], workspace, cluster=cluster)
    assert summary["skipped"] == [
        {"source": "bad", "reason": "could not be extracted: its worker died"}
    ]
    assert ids(workspace.snapshot()) == [document.id for document in good]


def test_with_a_worker_killed_midway_the_graph_equals_a_local_one(address, papers, tmp_path):
    (vocabulary := tmp_path / "mine.csv").write_text("id,name,type\nLAB:1,zorkamab,drug\n")
    local, spread = Graph(tmp_path / "local"), Graph(tmp_path / "spread")
    for graph in (local, spread):
        graph.add_vocabulary(vocabulary)
    local.build(papers, workers=1)
    (disk := tmp_path / "worker").mkdir()

    def listening():
        return [c for c in psutil.Process().net_connections() if c.status == psutil.CONN_LISTEN]

    def kill(progress):
        if progress.stage == "extracting" and progress.done >= 12 and victim.poll() is None:
            assert list(disk.rglob("vocabularies/index.json")) and listening() == ports
            victim.kill()
            victim.wait()

    ports = listening()
    with dask(disk, "worker", address, "--nthreads", "1", "--no-nanny") as victim:
        with connected(address) as cluster:
            while cluster.count() < 2:
                assert victim.poll() is None
                time.sleep(0.05)
        built = spread.build(papers, scheduler=address, progress=kill)
        assert victim.poll() is not None
    assert (built["added"], built["skipped"]) == (60, [])
    assert content(Workspace(spread.path).snapshot()) == content(Workspace(local.path).snapshot())
    assert spread.neighbours("LAB:1")[0]["support"] == 10


@pytest.mark.parametrize("other", ["code", "weights or rules"])
def test_a_worker_that_would_extract_otherwise_is_refused(address, papers, monkeypatch, other):
    if other == "code":
        monkeypatch.setattr("loaders.workers.remote._code", lambda: "newer")
    else:
        monkeypatch.setattr("extract.pipeline._fingerprint", lambda _: "retrained")
    graph = Graph(papers.with_name("graph"))
    with pytest.raises(
        LitbridgeError, match=f"worker at tcp://127.0.0.1:.* has other {other} than"
    ):
        graph.build(papers, scheduler=address)
    assert graph.is_empty()


def test_a_build_waits_for_workers_and_keeps_its_work_if_the_scheduler_is_lost(
    tmp_path, monkeypatch
):
    workspace = Workspace(tmp_path / "graph")
    with ExitStack() as stack:
        process, address = stack.enter_context(scheduler(tmp_path))
        with monkeypatch.context() as patch, connected(address) as cluster:
            patch.setattr("loaders.workers.cluster.SECONDS_WITHOUT_WORKERS", 0)
            with pytest.raises(LitbridgeError, match="has no workers"):
                ingest(documents(3), workspace, cluster=cluster)
        workers, seen = [], []

        def act(progress):
            seen.append(progress)
            if progress.stage == "waiting for workers" and not workers:
                workers.append(stack.enter_context(dask(tmp_path, "worker", address, "--no-nanny")))
            if progress == ("extracting", 6, 300):
                process.kill()

        with (
            pytest.raises(LitbridgeError, match="no longer answers"),
            connected(address) as cluster,
        ):
            ingest(documents(300), workspace, cluster=cluster, report=act)
    summary = ingest(documents(300), workspace, workers=1)
    assert (summary["unchanged"], summary["added"]) == (seen[-1].done, 300 - seen[-1].done)
    assert 6 <= seen[-1].done < 300


@pytest.mark.parametrize("wrong", ["tcp://127.0.0.1:{port}", "odd://127.0.0.1:{port}", " "])
@pytest.mark.parametrize("accepts", [False, True])
def test_an_address_with_no_scheduler_makes_no_graph(papers, monkeypatch, wrong, accepts):
    monkeypatch.setattr("loaders.workers.cluster.CONNECT_SECONDS", 0.1)
    graph = Graph(papers.with_name("graph"))
    with socket.socket() as deaf, pytest.raises(LitbridgeError, match=r"^[^\n]*scheduler[^\n]*$"):
        deaf.bind(("127.0.0.1", 0))
        if accepts:
            deaf.listen()
        graph.build(papers, scheduler=wrong.format(port=deaf.getsockname()[1]))
    assert not graph.path.exists()
