import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from streamlit.web import cli

from kg.errors import LitbridgeError
from ui.explorer import serve


@pytest.fixture
def flags(monkeypatch):
    """The arguments that `serve` starts Streamlit with."""
    given = []
    monkeypatch.setattr(cli, "main", lambda arguments, **_: given.extend(arguments))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # So that it is put back.
    monkeypatch.delenv("LITBRIDGE_EXPLORER_ADDRESS", raising=False)
    return given


def test_it_is_private_by_default(flags):
    serve(Path("graph"), 0, None)
    assert {
        "--server.address=127.0.0.1",
        "--server.allowedHosts=localhost",
        "--browser.gatherUsageStats=false",
    } <= set(flags)


def test_a_container_can_choose_the_address(flags, monkeypatch):
    monkeypatch.setenv("LITBRIDGE_EXPLORER_ADDRESS", "localhost")
    serve(Path("graph"), 0, None)
    assert {"--server.address=localhost", "--server.allowedHosts=127.0.0.1"} <= set(flags)


def test_linear_algebra_takes_one_thread():
    script = """if True:
        import os, sys
        from ui.explorer import preparing, serve
        preparing.first_page = lambda _: sys.exit(
            f"{os.environ['OPENBLAS_NUM_THREADS']} {'numpy' in sys.modules}"
        )
        serve("graph", 0, None)"""
    environment = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    ended = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=False
    )
    assert ended.stderr == "1 False\n"


def test_a_port_in_use_is_named(flags):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(LitbridgeError, match=str(port)):
            serve(Path("graph"), port, None)
    assert flags == []
