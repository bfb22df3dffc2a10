"""Work in the background, which goes on whatever is clicked, and which every tab can watch."""

import time
from collections.abc import Callable
from threading import Lock, Thread
from typing import Any

from kg import progress
from litbridge import LitbridgeError


class Job(Thread):
    """It starts at once, and ends with an `answer` or an `error`."""

    def __init__(self, work: Callable[[], Any]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.progress: tuple[str, int, int | None] = ("working", 0, None)
        self.started_at = time.monotonic()
        self.reported_at = 0.0
        self.answer: Any = None
        self.error: Exception | None = None
        self.stopping = False
        self.start()

    def run(self) -> None:
        try:
            with progress.reporting(self._report):
                self.answer = self._work()
        except Exception as error:
            self.error = error

    def stop(self) -> None:
        """The work ends when it next reports its progress."""
        self.stopping = True

    def _report(self, stage: str, done: int, total: int | None) -> None:
        self.progress, self.reported_at = (stage, done, total), time.monotonic()
        if self.stopping:
            raise LitbridgeError(
                "The build was stopped. What it had extracted is kept; start it again to go on."
            )


build: Job | None = None  # The latest. The server runs one at a time.
_starting = Lock()


def start_build(work: Callable[..., Any]) -> Job:
    """`work` takes the `progress` of `Graph.build`."""
    global build
    with _starting:
        if is_building():
            raise LitbridgeError("A build is running. Wait for it to end, or stop it.")
        build = Job(lambda: work(progress=lambda reported: progress.report(*reported)))
        return build


def is_building() -> bool:
    return bool(build and build.is_alive())
