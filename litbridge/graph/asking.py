"""What a graph says."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from litbridge.graph.folder import Folder

if TYPE_CHECKING:
    from kg.ask.results import (
        Concept,
        Edge,
        Hits,
        Layer,
        Match,
        Neighbourhood,
        Overview,
        Suggestion,
    )
    from kg.workspace.status import Status


class Filters(TypedDict, total=False):
    """`type` is the other end's, `since` the first year, and `confidence` an edge's least."""

    predicate: str | None
    type: str | None
    layer: str | None
    since: int | None
    before: int | None
    confidence: float


class Asking(Folder):
    def status(self) -> Status:
        """How much the graph holds."""
        from kg.workspace.status import status

        with self._workspace().reading() as snapshot:
            return status(snapshot)

    def overview(self) -> Overview:
        """What the graph holds, by year, layer, type and predicate."""
        from kg.ask.counts import overview

        with self._workspace().reading() as snapshot:
            return overview(snapshot)

    def commonest(
        self, documents: Collection[str] | None = None, *, top: int = 10
    ) -> list[Suggestion]:
        """The topics that most documents mention: of the whole graph, or of these documents."""
        from kg.ask.counts import commonest

        with self._workspace().reading() as snapshot:
            return commonest(snapshot, documents, top)

    def search(
        self, text: str, *, top: int = 20, before: int | None = None, layer: str | None = None
    ) -> Hits:
        """The documents that best match these words, and the concepts that they name."""
        from kg.ask import search

        with self._workspace().reading() as snapshot:
            return search(snapshot, text, top=top, before=before, layer=layer)

    def document(self, id: str) -> dict[str, Any]:
        """A stored document with its entities, relations and events, as `annotate` gives them."""
        from kg.ask.reading import document

        with self._workspace().reading() as snapshot:
            return document(snapshot, id)

    def citations(self, ids: Collection[str]) -> list[dict[str, Any]]:
        """The `id`, `title`, `journal`, `year` and `doi` of these documents, oldest first."""
        from kg.ask.reading import citations

        with self._workspace().reading() as snapshot:
            return citations(snapshot, ids)

    def spellings(
        self, concepts: Collection[str], documents: Collection[str]
    ) -> dict[str, dict[str, str]]:
        """For each document id, how it writes the concepts with these ids: `{name: id}`."""
        from kg.ask.reading import spellings

        with self._workspace().reading() as snapshot:
            return spellings(snapshot, concepts, documents)

    def resolve(self, term: str, *, before: int | None = None) -> Concept:
        """The concept that a term stands for in this graph."""
        from kg.ask import resolve

        with self._workspace().reading() as snapshot:
            return resolve(snapshot, term, before=before)

    def suggest(self, text: str, *, top: int = 10, vocabulary: bool = False) -> list[Match]:
        """The graph's concepts with a name like `text`, or also the `vocabulary`'s of that name."""
        from kg.ask import suggest

        with self._workspace().reading() as snapshot:
            return suggest(snapshot, text, top=top, vocabulary=vocabulary)

    def neighbours(self, term: str, *, top: int = 20, **filters: Unpack[Filters]) -> list[Edge]:
        """What is stated about a concept, best supported first, with sentences."""
        from kg.ask import neighbours

        with self._workspace().reading() as snapshot:
            return neighbours(snapshot, term, top=top, **filters)

    def neighbourhood(
        self, term: str, *, top: int = 20, **filters: Unpack[Filters]
    ) -> Neighbourhood:
        """A concept's links with its `top` neighbours, and how many neighbours are left out."""
        from kg.ask.neighbourhood import neighbourhood

        with self._workspace().reading() as snapshot:
            return neighbourhood(snapshot, term, top=top, **filters)

    def layers(self, term: str, *, top: int = 20, **filters: Unpack[Filters]) -> list[Layer]:
        """What each layer states about a concept, beginning with what no other layer does."""
        from kg.ask.neighbourhood import layers

        with self._workspace().reading() as snapshot:
            return layers(snapshot, term, top=top, **filters)

    def edge(
        self,
        subject: str,
        predicate: str,
        object: str,
        *,
        top: int = 20,
        layer: str | None = None,
        since: int | None = None,
        before: int | None = None,
    ) -> Edge:
        """One edge, with the sentences of its `top` documents for it, and of those against."""
        from kg.ask.neighbourhood import edge

        with self._workspace().reading() as snapshot:
            triple = subject, predicate, object
            return edge(snapshot, *triple, top=top, layer=layer, since=since, before=before)
