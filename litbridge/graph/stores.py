"""A graph as Cypher sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from kg.errors import LitbridgeError
from litbridge.graph.folder import Folder


class Stores(Folder):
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
        from kg.stores.neo4j import Neo4jSettings, reading

        if settings := Neo4jSettings.resolve(neo4j):
            return reading.query(settings, query, params, timeout=timeout, limit=limit)
        from kg.stores import embedded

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
        from kg.stores.neo4j import Neo4jSettings, writing

        if not (settings := Neo4jSettings.resolve(neo4j)):
            raise LitbridgeError("No Neo4j server is named. Give --neo4j URI, or set NEO4J_URI.")
        with self._workspace().reading() as snapshot:
            return writing.sync(snapshot, settings, replace=replace, progress=progress)
