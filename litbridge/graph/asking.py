"""What a graph says."""

from __future__ import annotations

from typing import TYPE_CHECKING

from litbridge.graph.folder import Folder

if TYPE_CHECKING:
    from kg.ask.results import Concept, Edge, Hit, Suggestion
    from kg.workspace.status import Status


class Asking(Folder):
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
