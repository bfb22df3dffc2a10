"""Putting documents into a graph, and taking them out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from importlib.util import find_spec
from typing import TYPE_CHECKING

from kg.errors import LitbridgeError
from litbridge.graph.folder import Folder, PathLike, all_expanded, listed

if TYPE_CHECKING:
    from kg.workspace.integrity import Damage
    from loaders.ingest import Progress, Summary
    from loaders.services.bridges import Bridge
    from loaders.services.fetching import Outcome
    from loaders.services.news import Changes
    from loaders.services.searching import Dialogue
    from loaders.workers import Extraction, Pool
    from loaders.workers.cluster import Cluster

    class Built(Summary):
        """`changes` is what an update brought, and None in any other build."""

        searches: list[Outcome]
        bridges: list[Bridge]
        changes: Changes | None


BRIDGES = 20


class Building(Folder):
    def build(
        self,
        paths: PathLike | Iterable[PathLike] = (),
        *,
        pubmed: str | None = None,
        trials: str | None = None,
        around: str | None = None,
        via: str | Iterable[str] | None = None,
        bridges: int = BRIDGES,
        limit: int | None = None,
        update: bool = False,
        refresh: bool = False,
        repair: bool = False,
        entities: str = "both",
        columns: Mapping[str, str] | None = None,
        layer: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Callable[[Progress], None] | None = None,
        dialogue: Dialogue | None = None,
    ) -> Built:
        """Add documents from files, folders and searches. Only new and revised ones are extracted.

        `around` fetches a topic's papers, and then those of its B terms: the ones in `via`, or
        else the best `bridges`. `limit` is the most records to take of each search, and a huge
        one is refused without it. `update` runs the saved searches again. `refresh` extracts
        again the stored documents that today's model or vocabulary may read anew, and `repair`
        those of damaged shards. With `scheduler`, the workers are those of that Dask cluster.
        """
        from loaders import files
        from loaders.ingest import Ingestion
        from loaders.services import news
        from loaders.services.fetching import Services
        from loaders.services.searching import Dialogue, Request, Searching
        from loaders.workers import Extraction

        if layer and not layer.isprintable():
            raise LitbridgeError(f"A layer cannot be called {layer!r}. Give a printable name.")
        paths = all_expanded(paths)
        request = Request(pubmed, trials, around, listed(via), bridges, limit, layer, update)
        report = progress or (lambda _: None)
        workspace = self._workspace()
        if update or refresh or repair:
            workspace.snapshot()  # A writer would make the graph that a mistyped path lacks.
        records = files.read(paths, columns=columns, layer=layer)
        extraction = Extraction.of(self.path, entities)
        with _cluster(scheduler) as cluster, closing(Services()) as services:
            searching = Searching(request, self.path, services, dialogue or Dialogue(), report)
            searching.count()
            with (
                workspace.writer(verify=not repair) as writer,
                _pool(extraction, workers, cluster) as pool,
            ):
                run = Ingestion(workspace, writer, pool, extraction.versions, report)
                if repair:
                    run.repair()
                if refresh:
                    run.refresh()
                if update:
                    news.begin(self.path, workspace.snapshot())
                if paths:
                    run.add(records, layer)
                searching.fetch(run)
                writer.merge()
                changes = news.end(self.path, workspace.snapshot()) if update else None
        searches, found = searching.outcomes, searching.bridges
        return {**run.summary, "searches": searches, "bridges": found, "changes": changes}

    def check(self) -> list[Damage]:
        """Read every shard through, and list the files that are missing or damaged."""
        return self._workspace().damage()

    def remove(self, ids: str | Iterable[str]) -> list[str]:
        """Take documents out with all their evidence. Returns the ids of those that were there."""
        from loaders.records import is_utf8
        from loaders.services.saved import note_removed

        with self._workspace().writer(create=False) as writer:
            removed = writer.remove(filter(is_utf8, listed(ids)))
            note_removed(self.path, removed)
        return removed


def _cluster(scheduler: str | None) -> AbstractContextManager[Cluster | None]:
    if scheduler is None:
        return nullcontext()
    if not find_spec("distributed"):
        raise LitbridgeError('A scheduler needs the dask extra: pip install ".[dask]"')
    from loaders.workers.cluster import connected

    return connected(scheduler)


def _pool(
    extraction: Extraction, workers: int | None, cluster: Cluster | None
) -> AbstractContextManager[Pool]:
    from loaders.workers import Pool

    if cluster is None:
        return nullcontext(Pool(extraction, workers))
    from loaders.workers.remote import remote_pool

    return remote_pool(cluster, extraction)
