"""A graph, as users see it. Each method imports what it needs, so importing this is instant."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.errors import LitbridgeError

if TYPE_CHECKING:
    import networkx
    import py2neo

    from kg.ask.results import Concept, Edge, Hit, Suggestion
    from kg.discovery import results
    from kg.export.selection import Selection
    from kg.workspace import Workspace
    from kg.workspace.status import Status
    from loaders.ingest import Progress, Summary

PathLike = str | os.PathLike[str]


class Graph:
    """The graph in a folder: `path`, or else LITBRIDGE_GRAPH, or else `litbridge-graph`.

    Every call sees the graph as it is at that moment, and returns plain JSON values. A term is a
    name, synonym or CURIE in any letter case. `before` is a year: only documents from earlier
    years count. `top=0` lists every result. A mistake raises `LitbridgeError`.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self.path = _expanded(path or os.environ.get("LITBRIDGE_GRAPH") or "litbridge-graph")

    def __repr__(self) -> str:
        return f"Graph({str(self.path)!r})"

    def build(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        layer: str | None = None,
        workers: int | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> Summary:
        """Add the documents in these files and folders. Only new and revised ones are extracted."""
        from extract.pipeline import versions
        from loaders import files
        from loaders.ingest import ingest

        paths = [paths] if isinstance(paths, str | os.PathLike) else paths
        records = files.read(map(_expanded, paths))
        return ingest(
            records, self._workspace(), versions(), layer=layer, workers=workers, progress=progress
        )

    def remove(self, ids: str | Iterable[str]) -> list[str]:
        """Take documents out with all their evidence. Returns the ids of those that were there."""
        workspace = self._workspace()
        workspace.snapshot()  # A writer would make the graph that a mistyped path lacks.
        with workspace.writer() as writer:
            return writer.remove([ids] if isinstance(ids, str) else ids)

    def status(self) -> Status:
        """How much the graph holds."""
        from kg.workspace.status import status

        with self._workspace().reading() as snapshot:
            return status(snapshot)

    def search(
        self, text: str, *, top: int = 20, before: int | None = None, layer: str | None = None
    ) -> list[Hit]:
        """The documents that best match these words, and the concepts that they name."""
        from kg.ask import search

        with self._workspace().reading() as snapshot:
            return search(snapshot, text, top=top, before=before, layer=layer)

    def resolve(self, term: str, *, before: int | None = None) -> Concept:
        """The concept that a term stands for in this graph."""
        from kg.ask import resolve

        with self._workspace().reading() as snapshot:
            return resolve(snapshot, term, before=before)

    def suggest(self, text: str, *, top: int = 10) -> list[Suggestion]:
        """The graph's concepts with a name like `text`."""
        from kg.ask import suggest

        with self._workspace().reading() as snapshot:
            return suggest(snapshot, text, top=top)

    def neighbours(
        self,
        term: str,
        *,
        predicate: str | None = None,
        type: str | None = None,
        layer: str | None = None,
        before: int | None = None,
        top: int = 20,
    ) -> list[Edge]:
        """What is stated about a concept, best supported first. `type` is the other end's."""
        from kg.ask import neighbours

        with self._workspace().reading() as snapshot:
            return neighbours(
                snapshot, term, predicate=predicate, type=type, layer=layer, before=before, top=top
            )

    def discover(
        self,
        a: str,
        c: str | None = None,
        *,
        type: str | None = None,
        before: int | None = None,
        top: int = 20,
        hops: int = 1,
        ranker: str = "jaccard",
    ) -> list[results.Hypothesis] | list[results.Path]:
        """Rank the concepts that `a` may lead to or, given `c`, the paths from `a` to `c`."""
        from kg.discovery import discover

        with self._workspace().reading() as snapshot:
            return discover(
                snapshot, a, c, type=type, before=before, top=top, hops=hops, ranker=ranker
            )

    def cypher(
        self,
        query: str,
        params: Mapping[str, Any] | None = None,
        *,
        neo4j: str | None = None,
        timeout: float | None = None,
        limit: int | None = None,
    ) -> list[dict[str, Any]]:
        """The rows of a read-only query: from Neo4j if `neo4j` or NEO4J_URI names a server."""
        from kg.stores import embedded
        from kg.stores import neo4j as server

        if settings := server.Neo4jSettings.resolve(neo4j):
            return server.query(settings, query, params, timeout=timeout, limit=limit)
        with self._workspace().reading() as snapshot:
            return embedded.query(snapshot, query, params, timeout=timeout, limit=limit)

    def sync(
        self,
        neo4j: str | None = None,
        *,
        replace: bool = False,
        progress: Callable[[int, int], None] | None = None,
    ) -> dict[str, int]:
        """Bring a Neo4j database up to date. `replace` takes over one that another graph filled."""
        from kg.stores.neo4j import Neo4jSettings, sync

        if not (settings := Neo4jSettings.resolve(neo4j)):
            raise LitbridgeError("No Neo4j server is named. Give --neo4j URI, or set NEO4J_URI.")
        with self._workspace().reading() as snapshot:
            return sync(snapshot, settings, replace=replace, progress=progress)

    def export(self, format: str, out: PathLike, *, around: str | None = None) -> dict[str, Any]:
        """Write the graph, or what is stated about `around`, as kgx, graphml or semmeddb."""
        from kg.export import export

        with self._workspace().reading() as snapshot:
            return export(snapshot, format, _expanded(out), around)

    def to_networkx(self, *, around: str | None = None) -> networkx.MultiDiGraph:
        """The concepts and edges of the graph, or those at `around`. Denials are edges too."""
        from kg.export.objects import to_networkx

        return to_networkx(self._selection(around))

    def to_py2neo(self, *, around: str | None = None) -> py2neo.Subgraph:
        """What `to_networkx` holds, as py2neo's objects. Needs the `py2neo` extra."""
        from kg.export.objects import to_py2neo

        return to_py2neo(self._selection(around))

    def _selection(self, around: str | None) -> Selection:
        from kg.export.selection import select

        with self._workspace().reading() as snapshot:
            return select(snapshot, around)

    def _workspace(self) -> Workspace:
        from kg.workspace import Workspace

        return Workspace(self.path)


def _expanded(path: PathLike) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:  # `~draft.txt` is a file's name, and no user's home.
        return Path(path)
