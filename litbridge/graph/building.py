"""Putting documents into a graph, and taking them out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any

from kg.errors import LitbridgeError
from litbridge.graph.folder import Folder, PathLike, all_expanded

if TYPE_CHECKING:
    from loaders.ingest import Progress, Summary
    from loaders.services.bridges import Bridge
    from loaders.services.fetching import Outcome
    from loaders.services.news import Changes
    from loaders.services.searching import Dialogue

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
        entities: str = "both",
        columns: Mapping[str, str] | None = None,
        layer: str | None = None,
        workers: int | None = None,
        progress: Callable[[Progress], None] | None = None,
        dialogue: Dialogue | None = None,
    ) -> Built:
        """Add documents from files, folders and searches. Only new and revised ones are extracted.

        `around` fetches a topic's papers, and then those of its B terms: the ones in `via`, or
        else the best `bridges`. `limit` is the most records to take of each search, and a huge
        one is refused without it. `update` runs the saved searches again. `refresh` extracts
        again the stored documents that today's model or vocabulary may read anew.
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
        request = Request(pubmed, trials, around, _listed(via), bridges, limit, layer, update)
        report = progress or (lambda _: None)
        workspace = self._workspace()
        if update or refresh:
            workspace.snapshot()  # A writer would make the graph that a mistyped path lacks.
        records = files.read(paths, columns=columns, layer=layer)
        extraction = Extraction.of(self.path, entities)
        with closing(Services()) as services:
            searching = Searching(request, self.path, services, dialogue or Dialogue(), report)
            searching.count()
            with workspace.writer() as writer:
                run = Ingestion(workspace, writer, extraction, extraction.versions, workers, report)
                if refresh:
                    run.refresh()
                if update:
                    news.begin(self.path, workspace.snapshot())
                if paths:
                    run.add(records, layer)
                searching.fetch(run)
                changes = news.end(self.path, workspace.snapshot()) if update else None
        searches, listed = searching.outcomes, searching.bridges
        return {**run.summary, "searches": searches, "bridges": listed, "changes": changes}

    def queries(self) -> list[dict[str, Any]]:
        """The saved searches, which `build(update=True)` runs again."""
        from loaders.services.saved import Saved

        self._workspace().snapshot()  # A mistyped path is no graph without searches.
        return [
            {"label": search.label, **search.model_dump(mode="json")}
            for search in Saved.read(self.path).searches
        ]

    def drop_query(self, label: str) -> None:
        """Stop updating a search, or a topic and its B terms. The documents stay."""
        from loaders.services import saved

        with self._workspace().writer(create=False):
            saved.drop(self.path, label)

    def check_pubmed(self, a: str, concepts: Iterable[str]) -> list[int]:
        """For each concept, the number of papers in all of PubMed that name both it and `a`."""
        import polars as pl

        from kg.ask import resolve
        from kg.records import Concept
        from kg.vocabulary import lexicon_of
        from loaders.services.pubmed import PubMed
        from loaders.services.wording import query_for

        with self._workspace().reading() as snapshot:
            ids = [resolve(snapshot, term)["id"] for term in (a, *_listed(concepts))]
            rows = snapshot.concepts.filter(pl.col("id").is_in(ids)).collect()
        named = {
            id_: Concept(id_, name, type_, tuple(synonyms))
            for id_, name, type_, synonyms in rows.select("id", "name", "type", "synonyms").rows()
        }
        start, *ends = (query_for(named[id_], lexicon_of(self.path)) for id_ in ids)
        with closing(PubMed()) as pubmed:
            return [pubmed.together(start, end) for end in ends]

    def remove(self, ids: str | Iterable[str]) -> list[str]:
        """Take documents out with all their evidence. Returns the ids of those that were there."""
        from loaders.services.saved import note_removed

        with self._workspace().writer(create=False) as writer:
            removed = writer.remove(_listed(ids))
            note_removed(self.path, removed)
        return removed


def _listed(values: str | Iterable[str] | None) -> list[str]:
    return [values] if isinstance(values, str) else list(values or ())
