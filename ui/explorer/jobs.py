"""A build in the background. The server runs one at a time, and every tab can watch it."""

from collections.abc import Callable
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any

from litbridge import LitbridgeError
from ui.explorer import markup

if TYPE_CHECKING:
    from loaders.ingest import Progress

Report = Callable[["Progress"], None]


class Job(Thread):
    def __init__(self, build: Callable[[Report], Any]) -> None:
        super().__init__(daemon=True)
        self._build = build
        self.progress: tuple[str, int, int | None] = ("starting", 0, None)
        self.summary: Any = None
        self.problem: str | None = None
        self.stopping = False

    def run(self) -> None:
        try:
            self.summary = self._build(self._report)
        except Exception as error:
            self.problem = markup.explained(error)

    def stop(self) -> None:
        """The build ends when it next reports its progress."""
        self.stopping = True

    def _report(self, progress: "Progress") -> None:
        self.progress = progress
        if self.stopping:
            raise LitbridgeError(
                "The build was stopped. What it had extracted is kept; start it again to go on."
            )


latest: Job | None = None
_starting = Lock()


def start(build: Callable[[Report], Any]) -> Job:
    global latest
    with _starting:
        if latest and latest.is_alive():
            raise LitbridgeError("A build is running. Wait for it to end, or stop it.")
        latest = Job(build)
        latest.start()
        return latest
