"""Where a job runs: on a cluster, in as many processes as it is worth, or right here."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from multiprocessing import current_process

import loky

from kg.errors import LitbridgeError
from kg.records import Annotation, Document
from loaders.records import Skipped
from loaders.workers.dispatch import Dispatch, Workers
from loaders.workers.processes import Processes
from loaders.workers.tasks import Loader, Part, T, Task, annotate_batch, batched, tabulate_batch

# A worker takes about as long to start as to extract this many batches.
_BATCHES_WORTH_A_WORKER = 3


@dataclass(frozen=True)
class Pool:
    """The workers of `cluster`, or else at `most` so many processes: by default one a core."""

    load: Loader
    most: int | None = None
    cluster: Workers | None = None

    def __post_init__(self) -> None:
        if self.most is not None and self.most < 1:
            raise LitbridgeError(f"The number of workers must be 1 or more, not {self.most}.")

    def parts(
        self, documents: Iterable[Document], waiting: Callable[[int], None]
    ) -> Generator[Part | Skipped, None, None]:
        """Rows, in any order. Even a small job has a worker, so that no document ends a build."""
        return self._map(tabulate_batch, documents, waiting, fewest=1, ordered=False)

    def annotations(
        self, documents: Iterable[Document]
    ) -> Generator[Annotation | Skipped, None, None]:
        """One result for each document, in order. A small job runs here, and so starts at once."""
        batches = self._map(annotate_batch, documents, lambda _: None, fewest=0, ordered=True)
        with closing(batches):
            for results in batches:
                yield from [results] if isinstance(results, Skipped) else results

    def _map(
        self,
        task: Task[T],
        documents: Iterable[Document],
        waiting: Callable[[int], None],
        *,
        fewest: int,
        ordered: bool,
    ) -> Generator[T | Skipped, None, None]:
        def dispatched(workers: Workers) -> Iterator[T | Skipped]:
            return Dispatch(workers, task, self.load, waiting).results(batches, ordered=ordered)

        batches = batched(documents)
        head = list(islice(batches, (self.most or loky.cpu_count()) * _BATCHES_WORTH_A_WORKER))
        batches = chain(head, batches)
        count = max(len(head) // _BATCHES_WORTH_A_WORKER, fewest)
        if self.cluster:
            yield from dispatched(self.cluster)
        elif head and count and not current_process().daemon:  # A daemon may have no children.
            with Processes(count, self.load) as processes:
                yield from dispatched(processes)
        else:
            yield from (task(batch, self.load) for batch in batches)


def annotate_all(
    documents: Iterable[Document], workers: int | None, load: Loader
) -> Generator[Annotation | Skipped, None, None]:
    return Pool(load, workers).annotations(documents)
