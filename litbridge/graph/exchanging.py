"""A graph in the forms that other tools use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from litbridge.graph.folder import Folder, PathLike, expanded

if TYPE_CHECKING:
    import networkx
    import py2neo

    from kg.export.selection import Selection


class Exchanging(Folder):
    def export(self, format: str, out: PathLike, *, around: str | None = None) -> dict[str, Any]:
        """Write the graph, or what is stated about `around`, as kgx, graphml or semmeddb."""
        from kg.export import export

        with self._workspace().reading() as snapshot:
            return export(snapshot, format, expanded(out), around)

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
