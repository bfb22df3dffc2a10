"""Starts Streamlit with settings that keep a graph on its owner's machine."""

import os
import socket
import sys
from pathlib import Path

from kg.errors import LitbridgeError
from ui.explorer import preparing

_LOOPBACK = "127.0.0.1"

# Given as flags, so that no Streamlit setting of the user's overrides them.
_OPTIONS = {
    "browser.gatherUsageStats": "false",
    "client.showErrorDetails": "none",
    "client.showErrorLinks": "false",
    "client.toolbarMode": "viewer",
    "logger.hideWelcomeMessage": "true",
    "logger.level": "warning",
    # A run that is killed for the next one may not have performed its click yet.
    "runner.fastReruns": "false",
    "runner.magicEnabled": "false",
    "runner.postScriptGC": "false",
    "server.fileWatcherType": "none",
    "server.headless": "true",
    "theme.baseFontSize": "15",
    "theme.light.primaryColor": "#0072b2",
    "theme.dark.primaryColor": "#2b8fcc",
}


def serve(graph: Path, port: int, neo4j: str | None) -> None:
    """Serve the explorer until the process is interrupted."""
    # Before NumPy loads. Its threads spin while a build has the cores, which slows a ranking.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    preparing.first_page(graph)
    from streamlit.web import cli

    address = os.environ.get("LITBRIDGE_EXPLORER_ADDRESS") or _LOOPBACK
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        cause = error.strerror
        raise LitbridgeError(f"Cannot serve the explorer: {cause}. Try another --port.") from error
    options = _OPTIONS | {"server.address": address, "server.port": str(port)}
    flags = [f"--{name}={value}" for name, value in options.items()]
    # A site whose own name resolves to this machine must not get a session.
    flags += [f"--server.allowedHosts={host}" for host in (_LOOPBACK, "localhost", address)]
    print(f"Serving the explorer at http://{address}:{port} until Ctrl+C.", file=sys.stderr)
    app = str(Path(__file__).with_name("app.py"))
    cli.main(["run", app, *flags, "--", str(graph), neo4j or ""], standalone_mode=False)
