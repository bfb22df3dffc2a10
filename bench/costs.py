"""The time and memory that a process or a call takes. Memory is read from Linux's /proc."""

import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from bench.figures import Figure, rounded

_SAMPLE_SECONDS = 0.25
# Cypher is to go to the embedded store, and the code is to be compiled once, as pip does it.
_UNSET = ("NEO4J_URI", "PYTHONDONTWRITEBYTECODE")


@dataclass
class Cost:
    """Each of the `samples` has the peak MB so far of each living process, the first one first."""

    seconds: float = 0
    cpu: float = 0
    samples: list[list[float]] = field(default_factory=list)
    output: str = ""
    failure: str = ""

    @property
    def megabytes(self) -> float:
        """The peak of all its processes together."""
        return max(map(sum, self.samples), default=0)

    def checked(self) -> "Cost":
        if self.failure:
            raise RuntimeError(self.failure)
        return self

    def figure(self, name: str, beside: str = "", at_most: float | None = None) -> Figure:
        if self.failure:
            return Figure(name, None, "s", self.failure)
        memory = f", {self.megabytes:,.0f} MB" if self.samples else ""
        context = f"CPU {rounded(self.cpu)} s{memory}" + (f"; {beside}" if beside else "")
        return Figure(name, self.seconds, "s", context, at_most)


def litbridge(*arguments: object, cores: int | None = None, stdin: str = "") -> Cost:
    """Run a command as a user would, start-up included."""
    return python("-m", "ui.cli", *arguments, cores=cores, stdin=stdin)


def python(*arguments: object, cores: int | None = None, stdin: str = "") -> Cost:
    """Run Python, and all that it starts, on so many cores."""
    environment = {name: value for name, value in os.environ.items() if name not in _UNSET}
    command, pipe = [sys.executable, *map(str, arguments)], subprocess.PIPE
    with _timing() as cost:
        with _confined(cores):
            process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, text=True
            )
        with process, _sampling(process.pid, cost.samples):
            cost.output, errors = process.communicate(stdin)
    if process.returncode:
        cost.failure = f"status {process.returncode}: {''.join(errors.splitlines()[-1:])}"
    return cost


def call(function: Callable[..., object], *arguments: object) -> Cost:
    with _timing() as cost:
        try:
            function(*arguments)
        except Exception as error:
            cost.failure = repr(error)
    return cost


def median(costs: list[Cost]) -> Cost:
    """The middle one by time, or one that failed."""
    failed = (cost for cost in costs if cost.failure)
    return next(failed, sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2])


@contextmanager
def _timing() -> Iterator[Cost]:
    def cpu() -> float:
        times = os.times()
        return times.children_user + times.children_system

    cost, start, ours, theirs = Cost(), time.perf_counter(), time.process_time(), cpu()
    yield cost
    cost.seconds = time.perf_counter() - start
    # Where there are samples, all that this process did was to take them.
    cost.cpu = cpu() - theirs + (0 if cost.samples else time.process_time() - ours)


@contextmanager
def _confined(cores: int | None) -> Iterator[None]:
    """A new process inherits the cores of the thread that starts it."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


@contextmanager
def _sampling(pid: int, samples: list[list[float]]) -> Iterator[None]:
    ended, first = threading.Event(), psutil.Process(pid)

    def sample() -> None:
        while not ended.wait(_SAMPLE_SECONDS):
            with suppress(psutil.NoSuchProcess, OSError):
                samples.append([_peak(p.pid) for p in (first, *first.children(recursive=True))])

    (sampler := threading.Thread(target=sample)).start()
    try:
        yield
    finally:
        ended.set()
        sampler.join()


def _peak(pid: int) -> float:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0
