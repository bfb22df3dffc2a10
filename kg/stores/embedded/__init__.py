"""Cypher with no server: `language` parses a query, and `engine` runs it on the graph's tables."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from threading import Timer
from typing import TYPE_CHECKING, Any

import kg
from kg.errors import LitbridgeError
from kg.stores.parts import Parts
from kg.stores.results import Json, timed_out
from kg.stores.tables import Tables

if TYPE_CHECKING:
    from kg.workspace import Snapshot


def query(
    snapshot: "Snapshot",
    cypher: str,
    params: Mapping[str, Any] | None = None,
    *,
    timeout: float | None = None,
    limit: int | None = None,
) -> list[Json]:
    """The rows that Neo4j would give, or at most `limit` of them, or else a LitbridgeError.

    `timeout` is in seconds, and leaves out the time that the query's tables take to build.
    """
    try:
        request = json.dumps({"cypher": cypher, "params": dict(params or {}), "limit": limit})
    except TypeError as error:
        raise LitbridgeError(f"A parameter must be a JSON value: {error}.") from None
    parts = Parts(snapshot)
    if timeout is not None:
        return _in_child(parts, request, timeout)
    from kg.stores.embedded.engine import answer

    return answer(Tables(parts.file), **json.loads(request))


def _in_child(parts: Parts, request: str, timeout: float) -> list[Json]:
    """Only a process can be stopped at any moment. It asks this one for each part that it reads."""
    with subprocess.Popen(
        [sys.executable, "-m", f"{__name__}.engine"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # `-m` imports from the working directory, which must not be one of the user's.
        cwd=Path(kg.__file__).parents[1],
    ) as child:
        try:
            left = timeout
            while True:
                began = time.monotonic()
                reply = _exchange(child, request, left)
                left -= time.monotonic() - began
                if "part" not in reply:
                    break
                request = json.dumps(str(parts.file(reply["part"])))
        finally:
            child.kill()
            child.communicate()  # Unlike closing its pipes, this ignores that they are broken.
    if "rows" in reply:
        return list(reply["rows"])
    if not reply and left <= 0:
        raise timed_out(timeout)
    raise LitbridgeError(reply.get("error", "The query was stopped, perhaps for lack of memory."))


def _exchange(child: "subprocess.Popen[bytes]", line: str, seconds: float) -> Json:
    """The child's reply, which is empty if it died or had to be killed."""
    assert child.stdin and child.stdout
    watch = Timer(seconds, child.kill)
    watch.start()
    try:
        child.stdin.write(f"{line}\n".encode())
        child.stdin.flush()
        return dict(json.loads(child.stdout.readline()))
    except (OSError, ValueError):
        return {}
    finally:
        watch.cancel()
