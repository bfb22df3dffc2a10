"""`litbridge sync` against a real server, when something goes wrong."""

import os
import random
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer

import pytest

from kg.errors import LitbridgeError
from kg.stores.neo4j.connection import connect
from kg.stores.neo4j.turns import WRITING
from kg.stores.neo4j.writing import sync
from tests.kg.stores.graphs import assert_same_graph

# With a batch for each element, even a small graph's sync has many moments at which to fail.
# The last ones wait for its input to close, so that it cannot finish before the fault.
COMMAND = """
import sys
from kg.stores.neo4j import writing
from ui.cli import main

def batches(differences, every=writing._batches):
    due = list(every(differences))
    yield from due[:-20]
    sys.stdin.read()
    yield from due[-20:]

writing.BATCH, writing._batches = 1, batches
main()
"""
SIZE = "RETURN COUNT { MATCH (n) } + COUNT { MATCH ()-->() }"
TURNS = "SHOW TRANSACTIONS YIELD metaData WHERE metaData.litbridge_sync > 0 RETURN metaData"
SERVER = Path(__file__).parents[3] / ".ci" / "neo4j"


@contextmanager
def syncing(snapshot, *options):
    with subprocess.Popen(
        [sys.executable, "-c", COMMAND, "sync", "--graph", snapshot.root, *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def last_words(process):
    """The one line with which it fails."""
    [line] = process.communicate(timeout=120)[0].strip().splitlines()
    assert process.returncode
    return line


@pytest.fixture
def await_size(neo4j_admin):
    def wait(process, size):
        while neo4j_admin.execute_query(SIZE).records[0][0] < size:
            assert process.poll() is None, process.stdout.read()
            time.sleep(0.02)

    return wait


@pytest.fixture
def await_turn(neo4j_admin):
    """Until the server has noticed that a sync died, the next is refused."""

    def wait():
        while neo4j_admin.execute_query(TURNS).records:
            time.sleep(0.02)

    return wait


def assert_a_repeat_finishes(snapshot, settings):
    counts = sync(snapshot, settings)
    assert 0 < counts["written"] < counts["nodes"] + counts["relationships"]
    assert counts["removed"] == 0
    assert_same_graph(snapshot, settings)


def test_a_server_that_is_down_is_named(snapshot):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{reserved.getsockname()[1]}"
        with syncing(snapshot, "--neo4j", uri) as process:
            assert f"Cannot reach Neo4j at {uri}" in last_words(process)


@pytest.mark.neo4j
class TestWithServer:
    def test_a_wrong_password_is_told_and_not_printed(self, snapshot, settings, monkeypatch):
        monkeypatch.setenv("NEO4J_PASSWORD", "hunter22")
        with syncing(snapshot) as process:
            told = last_words(process)
        assert "NEO4J_PASSWORD" in told and "hunter22" not in told

    def test_kills_at_random_moments_lose_and_double_nothing(
        self, snapshot, settings, await_size, await_turn
    ):
        chance = random.Random(0)
        for size in sorted(chance.sample(range(1, 200), 3)):
            with syncing(snapshot) as process:
                await_size(process, size)
                time.sleep(chance.uniform(0, 0.02))
            assert process.returncode == -signal.SIGKILL
            await_turn()
        assert_a_repeat_finishes(snapshot, settings)

    def test_ctrl_c_ends_it_quietly(self, snapshot, settings, await_size, await_turn):
        with syncing(snapshot) as process:
            await_size(process, 90)
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=120)[0]
        assert process.returncode == 130
        await_turn()
        assert_a_repeat_finishes(snapshot, settings)

    def test_an_error_that_ctrl_c_causes_does_not_take_its_place(self, settings):
        with pytest.raises(KeyboardInterrupt), connect(settings, writes=True):
            try:
                raise KeyboardInterrupt
            finally:
                raise BufferError

    def test_a_killed_syncs_last_batch_is_awaited(self, snapshot, settings, neo4j_admin):
        sync(snapshot, settings)
        with neo4j_admin.session() as session:
            batch = session.begin_transaction(WRITING)
            batch.run("MATCH ({id: 'alone'})-[r]->() DELETE r").consume()
            (late := Timer(1, batch.commit)).start()
            written = sync(snapshot, settings)["written"]
            late.join()
        assert written == 1

    def test_a_second_sync_is_refused(self, snapshot, settings):
        def rival(done, total):
            if done == total:
                with pytest.raises(LitbridgeError, match="Another sync is writing"):
                    sync(snapshot, settings)

        assert sync(snapshot, settings, progress=rival)["written"]

    def test_syncs_that_start_together_write_the_graph_once(self, snapshot, settings):
        def written(_):
            with suppress(LitbridgeError):
                return sync(snapshot, settings)["written"]

        with ThreadPoolExecutor(3) as pool:
            assert len(list(filter(None, pool.map(written, range(3))))) == 1
        assert_same_graph(snapshot, settings)

    def test_a_server_that_crashes_midway_is_caught_up(self, snapshot, settings, await_size):
        port = {"LITBRIDGE_TEST_NEO4J_PORT": settings.uri.rpartition(":")[2]}
        with syncing(snapshot) as process:
            await_size(process, 90)
            subprocess.run([SERVER, "restart"], env=os.environ | port, check=True)
            assert "repeat the command" in last_words(process)
        assert_a_repeat_finishes(snapshot, settings)
