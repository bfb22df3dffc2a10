from pathlib import Path

import pytest
from streamlit.web import cli

from ui.explorer import serve


@pytest.fixture
def flags(monkeypatch):
    """The arguments that `serve` starts Streamlit with."""
    given = []
    monkeypatch.setattr(cli, "main", lambda arguments, **_: given.extend(arguments))
    monkeypatch.delenv("LITBRIDGE_EXPLORER_ADDRESS", raising=False)
    return given


def test_it_is_private_by_default(flags):
    serve(Path("graph"), 8000, None)
    assert {
        "--server.address=127.0.0.1",
        "--server.allowedHosts=localhost",
        "--browser.gatherUsageStats=false",
    } <= set(flags)


def test_a_container_can_choose_the_address(flags, monkeypatch):
    monkeypatch.setenv("LITBRIDGE_EXPLORER_ADDRESS", "0.0.0.0")
    serve(Path("graph"), 8000, None)
    assert "--server.address=0.0.0.0" in flags
