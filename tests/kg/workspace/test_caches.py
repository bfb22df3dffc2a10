import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy import sparse

from kg import progress
from kg.errors import LitbridgeError
from kg.workspace import Workspace, caches
from tests.kg.workspace.samples import paper

TABLE = pl.DataFrame({"id": ["a rather long name", None] * 500, "count": [1, None] * 500})


class Builder:
    """Writes the number of its calls."""

    calls = 0

    def __call__(self, path):
        self.calls += 1
        path.write_text(str(self.calls))


def entries(root, name="index"):
    return sorted(path.name for path in (root / "derived" / name).iterdir())


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_values_come_back_as_they_were(tmp_path):
    arrays = np.eye(3, dtype=np.float32)[:, :2], np.array([True]), np.zeros((0, 1), np.int32)
    cells = sparse.csr_array(arrays[0])
    value = {"arrays": arrays, "cells": cells, "tables": (TABLE, TABLE.clear())}
    caches.mapped(tmp_path, "index", "1", lambda: value)
    again = caches.mapped(tmp_path, "index", "1", pytest.fail)
    for ours, theirs in zip(arrays, again["arrays"], strict=True):
        np.testing.assert_array_equal(ours, theirs, strict=True)
    np.testing.assert_array_equal(again["cells"].toarray(), arrays[0], strict=True)
    assert again["tables"][0].equals(TABLE)
    assert again["tables"][1].schema == TABLE.schema


def test_the_least_recently_used_version_goes(tmp_path):
    build = Builder()
    for age, version in enumerate("abac"):
        path = caches.on_disk(tmp_path, "index", version, build)
        os.utime(path.parents[1], (time.time() - 9 + age,) * 2)
    assert (build.calls, entries(tmp_path)) == (3, ["a", "c"])


def test_a_name_that_is_no_longer_used_goes(tmp_path):
    (content := tmp_path / "derived/old/a/content").mkdir(parents=True)
    os.utime(content.parent, (0, 0))
    caches.on_disk(tmp_path, "index", "a", Builder())
    assert entries(tmp_path, "old") == []


@pytest.mark.parametrize("content", [None, "", "7"])
def test_a_damaged_entry_is_made_again(tmp_path, content):
    path = caches.on_disk(tmp_path, "index", "a", build := Builder())
    path.unlink()
    if content is not None:
        path.write_text(content)
        os.utime(path, (0, 0))
    assert caches.on_disk(tmp_path, "index", "a", build).read_text() == "2"


def test_a_copy_is_not_made_again(tmp_path):
    caches.on_disk(tmp_path / "first", "index", "a", Builder())
    copy = shutil.copytree(tmp_path / "first", tmp_path / "copy", copy_function=shutil.copy)
    assert caches.on_disk(copy, "index", "a", pytest.fail).read_text() == "1"


def test_a_killed_build_leaves_nothing_that_is_used(tmp_path):
    script = f"""
import os, pathlib
from kg.workspace import caches
def build(path):
    path.write_text("half")
    os.kill(os.getpid(), 9)
caches.on_disk(pathlib.Path({str(tmp_path)!r}), "index", "a", build)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert caches.on_disk(tmp_path, "index", "a", Builder()).read_text() == "1"


def test_a_failed_build_leaves_nothing_half_made(tmp_path):
    def fail(path):
        (path / "half").mkdir(parents=True)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        caches.on_disk(tmp_path, "index", "a", fail)
    assert not list(tmp_path.rglob("half"))
    assert list(caches.on_disk(tmp_path, "index", "a", Path.mkdir).iterdir()) == []


def test_readers_at_once_share_one_build(tmp_path):
    def slowly(path):
        time.sleep(0.05)
        build(path)

    build = Builder()
    with ThreadPoolExecutor(4) as pool:
        paths = pool.map(lambda _: caches.on_disk(tmp_path, "index", "a", slowly), range(4))
        assert [path.read_text() for path in paths] == ["1"] * 4


def test_an_entry_is_spared_while_it_is_built(tmp_path):
    def build(path):
        for version in "bcd":
            caches.on_disk(tmp_path, "index", version, Builder())
        path.write_text("whole")

    assert caches.on_disk(tmp_path, "index", "a", build).is_relative_to(tmp_path)


def test_a_folder_that_cannot_be_written_still_gives_answers(tmp_path):
    (tmp_path / "derived").touch()  # No permission would stop root.
    build = Builder()
    assert [caches.on_disk(tmp_path, "index", "a", build).read_text() for _ in "12"] == ["1", "1"]
    assert caches.mapped(tmp_path, "table", "a", lambda: TABLE).equals(TABLE)


@pytest.mark.parametrize("value", [TABLE, np.ones(1000)], ids=["table", "array"])
def test_a_full_disk_costs_a_value_only_its_place_there(tmp_path, value):
    with full_disk():
        assert caches.mapped(tmp_path, "index", "a", lambda: value) is value
    assert not list(tmp_path.rglob("content"))


@pytest.mark.parametrize("write", [pl.DataFrame.write_parquet, pl.DataFrame.write_ipc])
def test_a_file_that_fits_nowhere_is_refused(tmp_path, write):
    table = pl.DataFrame({"noise": np.random.default_rng(0).random(1000)})
    with pytest.raises(LitbridgeError, match="Cannot write"), full_disk():
        caches.on_disk(tmp_path, "index", "a", lambda path: write(table, path))


def test_only_a_new_shard_is_indexed(tmp_path):
    def build(shard, path):
        path.write_text(shard.name)

    heard = []
    workspace = Workspace(tmp_path)
    for id in "ab":
        with workspace.writer() as writer:
            writer.add([paper(id)], {"model": "m", "vocabulary": "v"})
        snapshot = workspace.snapshot()
        with progress.reporting(lambda *news: heard.append(news)):
            paths = snapshot.per_shard("index", build, "Indexing")
    assert [path.read_text() for path in paths] == [shard.name for shard in snapshot.shards]
    assert heard == [("Indexing", 0, 1), ("Indexing", 1, 2)]
