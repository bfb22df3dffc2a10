"""Extraction over a stream of documents, on several cores, in order and in bounded memory."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

import loky

from kg.errors import LitbridgeError
from kg.records import Annotation, Document
from loaders.records import Skipped

Result = Annotation | Skipped
Loader = Callable[[], Callable[[Document], Annotation]]

_BATCH_DOCUMENTS = 64
_BATCH_CHARACTERS = 32_000
# A worker takes about as long to start as to extract this many batches.
_BATCHES_WORTH_A_WORKER = 3
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS", "RAYON_NUM_THREADS"), "1"
)
# A process has one extractor, which its threads (a web server's, say) use in turn.
_EXTRACTING = threading.Lock()


@dataclass(frozen=True)
class Extraction:
    """A `Loader` of the real extractor. Two with the same versions load the same one."""

    model: str
    vocabulary: str
    entities: str
    graph: Path | None = field(compare=False)

    @classmethod
    def of(cls, graph: Path | None, entities: str) -> "Extraction":
        """With the vocabularies of `graph`, finding names by `dictionary`, `model` or `both`."""
        from extract.pipeline import versions

        if entities not in ("dictionary", "model", "both"):
            raise LitbridgeError(f"entities is {entities!r}. Choose dictionary, model or both.")
        made_by = versions(graph, entities)
        return cls(made_by["model"], made_by["vocabulary"], entities, graph and graph.absolute())

    @property
    def versions(self) -> dict[str, str]:
        return {"model": self.model, "vocabulary": self.vocabulary}

    def __call__(self) -> Callable[[Document], Annotation]:
        return _load(self)


@lru_cache(maxsize=1)
def _load(extraction: Extraction) -> Callable[[Document], Annotation]:
    from extract.pipeline import Extractor

    return Extractor(entities=extraction.entities, graph=extraction.graph).annotate


def annotate_all(
    documents: Iterable[Document], workers: int | None, load: Loader
) -> Generator[Result, None, None]:
    """One result for each document, in order. `workers` is the most processes to use."""
    if workers is not None and workers < 1:
        raise LitbridgeError(f"The number of workers must be 1 or more, not {workers}.")
    workers = workers or loky.cpu_count()
    batches = _batches(documents)
    head = list(islice(batches, workers * _BATCHES_WORTH_A_WORKER))
    workers = min(workers, len(head) // _BATCHES_WORTH_A_WORKER)
    if workers > 1:
        with _Pool(workers, load) as pool:
            yield from pool.map(chain(head, batches))
    else:
        for batch in chain(head, batches):
            yield from annotate_batch(batch, load)


def annotate_batch(documents: list[Document], load: Loader) -> list[Result]:
    """The work of one worker. A failure to load is raised; one document's failure is reported."""
    with _EXTRACTING:
        annotate = load()
        return [_attempt(annotate, document) for document in documents]


def _attempt(annotate: Callable[[Document], Annotation], document: Document) -> Result:
    try:
        return annotate(document)
    except Exception as error:
        cause = str(error) if isinstance(error, LitbridgeError) else repr(error)
        return Skipped(document.id, f"could not be extracted: {cause}")


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if size >= _BATCH_CHARACTERS or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Pool:
    """Worker processes. Unlike `multiprocessing`, loky never runs the user's script again."""

    def __init__(self, workers: int, load: Loader) -> None:
        self._workers = workers
        self._load = load
        self._executor = self._start()

    def __enter__(self) -> "_Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown(kill_workers=True)

    def map(self, batches: Iterator[list[Document]]) -> Iterator[Result]:
        running: deque[tuple[list[Document], Future[list[Result]]]] = deque()
        while True:
            for batch in islice(batches, 2 * self._workers - len(running)):
                running.append((batch, self._submit(batch)))
            if not running:
                return
            batch, future = running.popleft()
            try:
                yield from future.result()
            except BrokenExecutor:
                # Any running batch may have killed the worker, so each document gets a turn alone.
                self._restart()
                yield from map(self._alone, chain(batch, *(other for other, _ in running)))
                running.clear()

    def _alone(self, document: Document) -> Result:
        try:
            return self._submit([document]).result()[0]
        except BrokenExecutor:
            self._restart()
            return Skipped(document.id, "could not be extracted: its worker died")

    def _submit(self, batch: list[Document]) -> Future[list[Result]]:
        future: Future[list[Result]] = Future()
        try:
            future = self._executor.submit(annotate_batch, batch, self._load)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future

    def _start(self) -> loky.ProcessPoolExecutor:
        return loky.ProcessPoolExecutor(
            self._workers, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD
        )

    def _restart(self) -> None:
        self._executor.shutdown(kill_workers=True)
        self._executor = self._start()
        if self._submit([]).exception():
            raise LitbridgeError(
                "The workers die as they start. Memory may be short: try fewer with --workers."
            )


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
