"""However a build is stopped, the graph is whole, and the same build again finishes it."""

import errno
import itertools
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from kg.errors import LitbridgeError
from kg.workspace import Workspace
from loaders.records import Deletion
from tests.kg.workspace.samples import content
from tests.loaders.extractors import documents, ingest

# The build revises, removes and adds, and so it compacts and merges as well.
BEFORE = documents(4)
RECORDS = [Deletion("d0000"), replace(BEFORE[1], text="Revised now."), *documents(10)[2:]]


@pytest.fixture(autouse=True)
def small_commits(monkeypatch):
    monkeypatch.setattr("loaders.workers.tasks._BATCH_DOCUMENTS", 3)
    monkeypatch.setattr("loaders.ingest.commits.COMMIT_BYTES", 0)
    monkeypatch.setattr("kg.workspace.merging.MOST_SMALL", 2)


def built(path, *builds):
    for records in builds:
        ingest(records, Workspace(path), workers=1)
    return Workspace(path)


def whole(workspace):
    """The ids of a graph in which each document has just its own rows."""
    with workspace.reading() as snapshot:
        words = snapshot.documents.select("id", "text").collect().rows()
        mentions = snapshot.mentions.select("document", "text").collect().rows()
    assert sorted(mentions) == sorted({id: text.split()[0] for id, text in words}.items())
    assert len(words) == len(mentions)
    return {id for id, _ in words}


def assert_resumes(workspace, expected):
    held = whole(workspace)
    summary = ingest(RECORDS, workspace, workers=1)
    assert summary["added"] == len({row["id"] for row in expected["documents"]} - held)
    assert content(workspace.snapshot()) == expected


def test_the_disk_as_it_is_at_any_flush_resumes(tmp_path, monkeypatch):
    workspace, images = built(tmp_path / "graph", BEFORE), []

    def photograph(_):
        images.append(shutil.copytree(workspace.path, tmp_path / str(len(images))))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", photograph)
        expected = content(built(workspace.path, RECORDS).snapshot())
    monkeypatch.setattr(os, "fsync", lambda _: None)
    assert len(images) > 40
    for image in random.Random(0).sample(images, 12):
        assert_resumes(Workspace(image), expected)


@pytest.mark.parametrize(
    ("fault", "seen"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), LitbridgeError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_fault_in_the_middle_of_a_commit_resumes(tmp_path, monkeypatch, fault, seen):
    expected = content(built(tmp_path / "expected", BEFORE, RECORDS).snapshot())
    # In a shard, before and after its manifest is replaced, and in the merge at the end.
    for failing in (12, 17, 18, 40):
        workspace, flushes = built(tmp_path / str(failing), BEFORE), itertools.count(1)

        def flush(_, flushes=flushes, failing=failing):
            if next(flushes) == failing:
                raise fault

        with monkeypatch.context() as patch, pytest.raises(seen):
            patch.setattr(os, "fsync", flush)
            ingest(RECORDS, workspace, workers=1)
        assert {len(list(shard.iterdir())) for shard in workspace.path.glob("shards/*")} == {5}
        assert_resumes(workspace, expected)


@pytest.mark.parametrize("count", [20, 2000], ids=["in a shard", "while reading"])
def test_a_disk_that_takes_no_more_is_one_line(tmp_path, count):
    workspace = built(tmp_path / "graph", BEFORE)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4000, limits[1]))
    try:
        with pytest.raises(LitbridgeError, match=r"^Cannot write to .*graph: File too large.$"):
            ingest(documents(count), workspace, workers=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(whole(workspace)) == len(BEFORE)


def test_a_reader_sees_only_whole_graphs_during_a_build(tmp_path):
    workspace, sizes = built(tmp_path / "graph", BEFORE), []
    with ThreadPoolExecutor() as threads:
        build = threads.submit(ingest, documents(40), workspace, workers=1)
        while not build.done():
            sizes.append(len(whole(workspace)))
    assert (build.result()["added"], sizes) == (36, sorted(sizes))


BUILD = """
import sys
from kg.workspace import Workspace, merging
from loaders.ingest import commits
from loaders.workers import tasks
from tests.loaders import extractors

tasks._BATCH_DOCUMENTS, commits.COMMIT_BYTES, merging.FULL_BYTES = 4, 0, 60_000
last = extractors.Document("last", f"await {sys.argv[1]}-go")
records = [*extractors.documents(int(sys.argv[2])), last]
try:
    extractors.ingest(
        records, Workspace(sys.argv[1]), workers=1, report=lambda p: print(*p[:2], flush=True)
    )
except KeyboardInterrupt:
    sys.exit(130)
"""


def stopped(graph, count, stop):
    """Run a build of `count` documents that cannot end, and `stop` it once it has done some."""
    with subprocess.Popen(
        [sys.executable, "-c", BUILD, graph, str(count)],
        cwd=Path(__file__).parents[3],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        text=True,
        start_new_session=True,
    ) as build:
        assert "extracting 4\n" in iter(build.stdout.readline, "")
        workers = psutil.Process(build.pid).children()
        stop(build)
        # The pipes close only when the workers have ended too.
        out, err = build.communicate(timeout=100)
    assert workers
    return build.returncode, int(f"4 {out}".split()[-1]), err


def test_kill_9_at_random_moments_and_then_ctrl_c(tmp_path):
    workspace, moments, held = Workspace(tmp_path / "graph"), random.Random(0), set()

    def kill(build):
        with pytest.raises(LitbridgeError, match="Another litbridge is writing"):
            ingest(BEFORE, workspace)
        time.sleep(moments.uniform(0, 0.08))
        build.kill()

    # Each has new documents, however far the one before it came.
    for count in (50, 100, 150):
        assert stopped(workspace.path, count, kill)[0] == -signal.SIGKILL
        assert held < (held := whole(workspace))
    status, done, err = stopped(workspace.path, 200, lambda it: os.killpg(it.pid, signal.SIGINT))
    assert (status, err) == (130, "")
    assert len(held) + done <= len(held := whole(workspace))
    assert ingest(documents(200), workspace)["added"] == 200 - len(held)
    expected = built(tmp_path / "expected", documents(200))
    assert content(workspace.snapshot()) == content(expected.snapshot())


def test_ctrl_c_keeps_what_was_finished_since_the_last_commit(tmp_path, monkeypatch):
    def interrupt(progress):
        if progress == ("extracting", 3, 4):
            raise KeyboardInterrupt

    monkeypatch.setattr("loaders.ingest.commits.COMMIT_BYTES", float("inf"))
    with pytest.raises(KeyboardInterrupt):
        ingest(documents(4), Workspace(tmp_path), workers=1, report=interrupt)
    assert len(whole(Workspace(tmp_path))) == 3
