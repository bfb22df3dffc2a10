"""A graph's own vocabularies."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kg.errors import LitbridgeError
from litbridge.graph.folder import Folder, PathLike, all_expanded


class Vocabularies(Folder):
    def add_vocabulary(
        self, paths: PathLike | Iterable[PathLike], *, type: str | None = None
    ) -> dict[str, Any]:
        """Store the vocabularies in these files and folders with the graph: all, or none.

        `type` is the entity type of terms that state none. Returns the `vocabularies` added, and
        the ids of the `documents` that `build(refresh=True)` would extract again for them.
        """
        from kg.vocabulary import adding
        from loaders.vocabularies.files import sources
        from loaders.vocabularies.tables import entity_type

        try:
            default = entity_type(type) if type else ""
        except ValueError as error:
            raise LitbridgeError(f"{error}.") from None
        staged = []
        for source in sources(all_expanded(paths)):
            terms = (t if t.type or not default else replace(t, type=default) for t in source.terms)
            staged.append(adding.staged(source._replace(terms=terms)))
        with self._workspace().writer():
            names = [vocabulary.name for vocabulary in adding.add(self.path, staged)]
        added = [entry for entry in self.vocabularies() if entry["name"] in names]
        return {"vocabularies": added, "documents": self._affected()}

    def vocabularies(self) -> list[dict[str, Any]]:
        """The added vocabularies, and how many of their terms are new, merged, or left out."""
        from kg.vocabulary import adding, catalogue

        self._workspace().snapshot()  # A mistyped path is no graph without vocabularies.
        return [
            {"name": vocabulary.name, "format": vocabulary.format, "terms": vocabulary.terms} | made
            for vocabulary, made in adding.counted(self.path, catalogue.stored(self.path)).items()
        ]

    def remove_vocabulary(self, name: str) -> dict[str, Any]:
        """Take an added vocabulary out. Returns the `documents` that need extracting again."""
        from kg.vocabulary import adding

        with self._workspace().writer(create=False):
            adding.remove(self.path, name)
        return {"documents": self._affected()}

    def lookup(self, term: str) -> list[dict[str, Any]]:
        """The concepts that a term may stand for, and when text is linked to each.

        With no graph in the folder, this asks the shipped lexicon alone.
        """
        from kg.vocabulary import lexicon_of
        from litbridge.lookup import explained

        return explained(term, lexicon_of(self.path))

    def _affected(self) -> list[str]:
        from kg.vocabulary.changes import affected

        return affected(self.path, self._workspace().snapshot())
