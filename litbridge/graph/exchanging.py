"""Graphs from other tools, and this one in the forms that they use."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from litbridge.graph.folder import Folder, PathLike, all_expanded, expanded

if TYPE_CHECKING:
    import networkx
    import py2neo

    from kg.export.selection import Selection
    from loaders.graphs.importing import Summary


class Exchanging(Folder):
    def import_claims(
        self,
        paths: PathLike | Iterable[PathLike],
        *,
        progress: Callable[[str, int], None] | None = None,
    ) -> Summary:
        """Add the claims in SemMedDB's tables, SemRep's output or PubTator3's relations."""
        from loaders.graphs.importing import import_graphs

        return import_graphs(all_expanded(paths), self._workspace(), progress)

    def export(self, format: str, out: PathLike, *, around: str | None = None) -> dict[str, Any]:
        """Write the graph, or what is stated about `around`, for another tool.

        `format` is kgx, neo4j, graphml, semmeddb, bioc, pubtator or brat. Returns the paths under
        `files`, and counts of what they hold.
        """
        from kg.ask.scope import one_of
        from kg.export import graphml, kgx, neo4j_admin, semmeddb
        from litbridge.formats import stored

        writers: dict[str, Callable[[Selection, Path], dict[str, Any]]] = {
            "kgx": kgx.write,
            "neo4j": neo4j_admin.write,
            "graphml": graphml.write,
            "semmeddb": semmeddb.write,
            "bioc": partial(stored.write_file, "bioc"),
            "pubtator": partial(stored.write_file, "pubtator"),
            "brat": stored.write_brat,
        }
        write = writers[one_of(writers, format, "format")]
        with self._selecting(around) as selection:
            return write(selection, expanded(out))

    def to_networkx(self, *, around: str | None = None) -> networkx.MultiDiGraph:
        """The concepts and edges of the graph, or those at `around`. Denials are edges too."""
        from kg.export.objects import to_networkx

        with self._selecting(around) as selection:
            return to_networkx(selection)

    def to_py2neo(self, *, around: str | None = None) -> py2neo.Subgraph:
        """What `to_networkx` holds, as py2neo's objects. Needs the `py2neo` extra."""
        from kg.export.objects import to_py2neo

        with self._selecting(around) as selection:
            return to_py2neo(selection)

    @contextmanager
    def _selecting(self, around: str | None) -> Iterator[Selection]:
        from kg.export.selection import Selection

        with self._workspace().reading() as snapshot:
            yield Selection(snapshot, around)
