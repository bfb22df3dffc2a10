"""Runs a query that has a time limit in another process: only that can be stopped at any moment.

It asks this one for each part that it reads. Starting it takes longer than most queries, so one
that has answered waits for the next.
"""

import atexit
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from threading import Timer

import kg
from kg.errors import LitbridgeError
from kg.stores.parts import Parts
from kg.stores.results import Json, timed_out

# By the id of its parent, since a forked process must not talk to it too.
_idle: dict[int, "subprocess.Popen[bytes]"] = {}


def answer(parts: Parts, request: str, timeout: float) -> list[Json]:
    child, left, is_kept = _taken(), timeout, False
    try:
        while True:
            began = time.monotonic()
            reply = _exchange(child, request, left)
            left -= time.monotonic() - began
            if "part" not in reply:
                break
            request = json.dumps(str(parts.file(reply["part"])))
        is_kept = bool(reply) and left > 0 and _idle.setdefault(os.getpid(), child) is child
    finally:
        if not is_kept:
            _end(child)
    if "rows" in reply:
        return list(reply["rows"])
    if not reply and left <= 0:
        raise timed_out(timeout)
    raise LitbridgeError(reply.get("error", "The query was stopped, perhaps for lack of memory."))


def _taken() -> "subprocess.Popen[bytes]":
    if child := _idle.pop(os.getpid(), None):
        if child.poll() is None:
            return child
        _end(child)
    return subprocess.Popen(
        [sys.executable, "-m", f"{__package__}.engine"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # `-m` imports from the working directory, which must not be one of the user's.
        cwd=Path(kg.__file__).parents[1],
    )


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    child.communicate()  # Unlike closing its pipes, this ignores that they are broken.


@atexit.register
def _end_idle() -> None:
    if child := _idle.pop(os.getpid(), None):
        _end(child)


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
