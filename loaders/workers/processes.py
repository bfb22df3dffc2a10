"""Workers on this machine. Unlike `multiprocessing`, loky never runs the user's script again."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from typing import Any, Self

import loky

from loaders.workers.extraction import DEDICATED
from loaders.workers.tasks import Batch, Loader, T, Task

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS", "RAYON_NUM_THREADS"), "1"
)
# Huge pages, where Linux gives them on request, spare the encoder most misses of the address cache.
_HUGE_PAGES = {"GLIBC_TUNABLES": os.environ.get("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")}
# Without it, a new Python first looks for its modules among the files of the working directory.
_SAFE_PATH = "PYTHONSAFEPATH"
# Loading takes seconds, so the last job's workers wait this long for another before they exit.
_IDLE_SECONDS = 30
_idle: dict[tuple[int, Loader], loky.ProcessPoolExecutor] = {}

# loky replaces a worker that has idled, or grown by 300 MB, and no work is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="loky")


class Processes:
    def __init__(self, count: int, load: Loader) -> None:
        self._count = count
        self._load = load
        self._executor = _idle.pop((count, load), None) or self._start()
        _idle.clear()  # The workers of an executor that nobody holds exit.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            self._executor.shutdown(kill_workers=True)
        else:
            _idle[self._count, self._load] = self._executor

    def count(self) -> int:
        return self._count

    def submit(self, task: Task[T], batch: Batch, load: Loader) -> Future[T]:
        future: Future[T] = Future()
        try:
            with _deaf_to_ctrl_c():
                future = self._executor.submit(task, batch, load)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future

    def died(self, future: Future[Any]) -> bool:
        return isinstance(future.exception(), BrokenExecutor)

    def result(self, future: Future[T]) -> T:
        return future.result()

    def revive(self) -> None:
        self._executor.shutdown(kill_workers=True)
        self._executor = self._start()

    def _start(self) -> loky.ProcessPoolExecutor:
        with _safe_path():
            if os.name == "posix":
                resource_tracker.ensure_running()  # Or `submit` would, which lifts its mask.
            return loky.ProcessPoolExecutor(
                self._count,
                timeout=_IDLE_SECONDS,
                initializer=_serve,
                initargs=(os.getpid(),),
                env={**_ONE_THREAD, **_HUGE_PAGES, _SAFE_PATH: "1"},
            )


@contextmanager
def _safe_path() -> Iterator[None]:
    """For the resource trackers that start meanwhile, which get this process's environment."""
    with ExitStack() as stack:
        if _SAFE_PATH not in os.environ:
            os.environ[_SAFE_PATH] = "1"
            stack.callback(os.environ.pop, _SAFE_PATH, None)
        yield


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A worker that starts meanwhile stays so, and prints no traceback before `_serve` runs."""
    with ExitStack() as stack:
        if os.name == "posix":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    DEDICATED.set()
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
