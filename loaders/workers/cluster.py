"""Workers of a Dask cluster. The build is only its client, and listens on no port."""

import asyncio
import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Thread
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin
from distributed.comm.core import CommClosedError

from kg.errors import LitbridgeError
from loaders.workers.tasks import Batch, Loader, T, Task

CONNECT_SECONDS = 10
REPLY_SECONDS = 120
# Workers from a job queue come late, and those that died come back.
SECONDS_WITHOUT_WORKERS = 600
_SECONDS_BETWEEN_COUNTS = 1


class Cluster:
    """Made by `connected`. Dask itself moves the tasks of a worker that dies."""

    def __init__(self, address: str, client: Client) -> None:
        self._address = address
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._silent = False
        self._count = 0
        self._counted = -float("inf")
        self._deserted: float | None = None

    def count(self) -> int:
        """Processes, not threads: those of one process extract in turn."""
        if (now := time.monotonic()) > self._counted + _SECONDS_BETWEEN_COUNTS:
            with self._explaining():
                self._count = len(self._client.nthreads(callback_timeout=REPLY_SECONDS))
            self._counted = now
            self._deserted = None if self._count else self._deserted or now
        if self._deserted and now > self._deserted + SECONDS_WITHOUT_WORKERS:
            raise LitbridgeError(
                f"The scheduler at {self._address} has no workers. "
                "Start some with `dask worker`, and run the build again."
            )
        return self._count

    def submit(self, task: Task[T], batch: Batch, load: Loader) -> Future[T]:
        with self._explaining():
            # As arguments, the documents would be searched field by field for other tasks.
            future: Future[T] = self._executor.submit(partial(task, batch, load))
        return future

    def died(self, future: Future[Any]) -> bool:
        return not future.cancelled() and isinstance(future.exception(), KilledWorker)

    def result(self, future: Future[T]) -> T:
        with self._explaining():
            return future.result()

    def revive(self) -> None:
        """Dask's nannies do that."""

    @contextmanager
    def equipped(self, plugin: WorkerPlugin, name: str) -> Iterator[None]:
        """Every worker has the plugin meanwhile, also one that joins later."""
        with self._explaining():
            self._client.register_plugin(plugin, name=name)
        try:
            yield
        finally:
            with suppress(LitbridgeError), self._explaining():
                self._client.unregister_worker_plugin(name)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            if self._is_lost():
                raise CancelledError
            yield
        except LitbridgeError:
            raise
        except Exception as error:
            self._silent |= isinstance(error, CancelledError | CommClosedError | TimeoutError)
            raise LitbridgeError(
                f"The scheduler at {self._address} no longer answers. "
                "The finished documents are in the graph; the same command adds the rest."
                if self._is_lost()
                else f"The cluster at {self._address} failed with {error!r}. "
                "Its scheduler and workers need the same litbridge and Python as this machine."
            ) from error

    def _is_lost(self) -> bool:
        return self._silent or self._client.status != "running"


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    if not address.strip():
        raise LitbridgeError("The scheduler's address is empty. Give one such as tcp://HOST:8786.")
    with ExitStack() as stack:
        # Dask logs tracebacks of the failures that reach the user as one line.
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        client = _client(address)
        try:
            yield Cluster(address, client)
        finally:
            with suppress(OSError, asyncio.CancelledError):
                client.close()


def _client(address: str) -> Client:
    """Dask's own timeout spares a port that accepts and says nothing, as its dashboard's does."""
    outcome: Future[Client] = Future()

    def connect() -> None:
        try:
            outcome.set_result(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=connect, daemon=True).start()
    try:
        return outcome.result(2 * CONNECT_SECONDS)
    except Exception as error:
        cause = str(error).rstrip(".") or "it does not answer"
        raise LitbridgeError(
            f"Cannot reach a Dask scheduler at {address!r}: {cause}. "
            "Give the address that `dask scheduler` prints."
        ) from error
