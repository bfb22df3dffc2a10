"""Cypher with no server. The store is a Ladybug file, derived from a snapshot, then only read."""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import kg
from kg.errors import LitbridgeError
from kg.stores.results import Json, timed_out

if TYPE_CHECKING:
    from kg.workspace import Snapshot

# The number changes with the layout or the projection, so that older files are rebuilt.
_FILE = "cypher-4.lbug"


def query(
    snapshot: "Snapshot",
    cypher: str,
    params: Mapping[str, Any] | None = None,
    *,
    timeout: float | None = None,
    limit: int | None = None,
) -> list[Json]:
    """The rows that Neo4j would give, or at most `limit` of them, or else a LitbridgeError.

    `timeout` is in seconds, and leaves out the time that a new snapshot's store takes to build.
    """
    path = store(snapshot)
    request = {"path": str(path), "cypher": cypher, "params": dict(params or {}), "limit": limit}
    reply = json.loads(_in_child("engine", request, timeout))
    if "error" in reply:
        raise LitbridgeError(reply["error"])
    return list(reply["rows"])


def store(snapshot: "Snapshot") -> Path:
    """The snapshot's Ladybug file, which is built when it is first asked for."""
    return snapshot.derived(_FILE, lambda target: _build(snapshot, target))


def _build(snapshot: "Snapshot", target: Path) -> None:
    # Not at the top, since the child processes import this package and need no polars.
    from kg.stores.embedded.export import export
    from kg.stores.projection import project

    with TemporaryDirectory(dir=target.parent) as folder:
        export(project(snapshot), Path(folder))
        _in_child("loader", {"folder": folder, "target": str(target)})


def _in_child(module: str, request: Json, timeout: float | None = None) -> str:
    """Ladybug runs in a process of its own, which can be killed, and whose crash is contained."""
    try:
        text = json.dumps(request)
    except TypeError as error:
        raise LitbridgeError(f"A parameter must be a JSON value: {error}.") from None
    try:
        child = subprocess.run(
            [sys.executable, "-m", f"{__name__}.{module}"],
            input=text,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
            # `-m` imports from the working directory, which must not be one of the user's.
            cwd=Path(kg.__file__).parents[1],
        )
    except subprocess.TimeoutExpired:
        raise timed_out(timeout) from None
    if child.returncode:
        lines = child.stderr.strip().splitlines()
        cause = lines[-1] if lines else f"exit status {child.returncode}, perhaps out of memory"
        raise LitbridgeError(f"The embedded store stopped: {cause}")
    return child.stdout
