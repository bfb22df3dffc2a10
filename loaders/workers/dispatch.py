"""Keeps workers of any kind busy, in bounded memory, and finds the document that kills one."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, Protocol

from kg.errors import LitbridgeError
from loaders.records import Skipped
from loaders.workers.tasks import Batch, Loader, T, Task

_BATCHES_A_WORKER = 3
_SECONDS_BETWEEN_LOOKS = 1


class Workers(Protocol):
    def count(self) -> int:
        """How many there are now."""

    def submit(self, task: Task[T], batch: Batch, load: Loader) -> Future[T]: ...

    def died(self, future: Future[Any]) -> bool:
        """Whether a task ended with a worker's death, though perhaps by no fault of its own."""

    def result(self, future: Future[T]) -> T: ...

    def revive(self) -> None:
        """Be ready for more tasks after a death."""


@dataclass
class Dispatch(Generic[T]):
    """While no result is ready, `waiting` is told every second how many workers there are."""

    workers: Workers
    task: Task[T]
    load: Loader
    waiting: Callable[[int], None] = lambda _: None

    def results(self, batches: Iterator[Batch], *, ordered: bool) -> Iterator[T | Skipped]:
        """Unless they are `ordered`, a slow batch or worker holds up no other."""
        running: dict[Future[T], Batch] = {}
        while True:
            room = _BATCHES_A_WORKER * max(self.workers.count(), 1) - len(running)
            for batch in islice(batches, max(room, 0)):
                running[self.workers.submit(self.task, batch, self.load)] = batch
            if not running:
                return
            for future in self._ended(list(running)[: 1 if ordered else None]):
                if self.workers.died(future):
                    yield from self._sifted(running)
                    running.clear()
                    break
                del running[future]
                yield self.workers.result(future)

    def _sifted(self, running: dict[Future[T], Batch]) -> Iterator[T | Skipped]:
        """Any batch that failed may have killed the worker, so each document gets a turn alone."""
        for future in running:
            self._await(future)
        self._revive()
        for future, batch in running.items():
            if not self.workers.died(future):
                yield self.workers.result(future)
                continue
            for document in batch:
                if self.workers.died(alone := self._run([document])):
                    self._revive()
                    yield Skipped(document.id, "could not be extracted: its worker died")
                else:
                    yield self.workers.result(alone)

    def _revive(self) -> None:
        self.workers.revive()
        if self.workers.died(self._run([])):
            raise LitbridgeError(
                "The workers die as they start. Memory may be short: try fewer workers."
            )

    def _run(self, batch: Batch) -> Future[T]:
        self._await(future := self.workers.submit(self.task, batch, self.load))
        return future

    def _await(self, future: Future[T]) -> None:
        while not self._ended([future]):
            pass

    def _ended(self, futures: list[Future[T]]) -> list[Future[T]]:
        if not (ended := wait(futures, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done):
            self.waiting(self.workers.count())
        return [future for future in futures if future in ended]
