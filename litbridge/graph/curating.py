"""Users' corrections, stars and notes. They can be saved while a build runs, and outlast it."""

from __future__ import annotations

from typing import Any

from litbridge.graph.folder import Folder

Json = dict[str, Any]


class Curating(Folder):
    def reject(
        self,
        subject: str,
        predicate: str,
        object: str,
        *,
        document: str | None = None,
        sentence: str | None = None,
        negated: bool = False,
    ) -> Json:
        """Take a claim out: of one sentence, one document, or all. `negated` means a denial."""
        from kg.curation import reject

        with self._workspace().reading() as snapshot:
            triple = subject, predicate, object
            return reject(snapshot, *triple, document=document, sentence=sentence, negated=negated)

    def relink(
        self, concept: str, target: str, *, name: str | None = None, document: str | None = None
    ) -> Json:
        """Move a concept's mentions to `target`: those written as `name`, or all of them."""
        from kg.curation import relink

        with self._workspace().reading() as snapshot:
            return relink(snapshot, concept, target, name=name, document=document)

    def drop(self, concept: str, *, name: str | None = None, document: str | None = None) -> Json:
        """Take out a concept's mentions and their claims: those written as `name`, or all."""
        from kg.curation import relink

        with self._workspace().reading() as snapshot:
            return relink(snapshot, concept, None, name=name, document=document)

    def corrections(self) -> list[Json]:
        """What `reject`, `relink` and `drop` have done, oldest first. Each has an `id`."""
        from kg.curation import corrections

        return corrections(self._workspace().snapshot().root)

    def undo(self, id: str) -> Json:
        """Take back the correction with this id."""
        from kg.curation import undo

        return undo(self._workspace().snapshot().root, id)

    def mark(
        self,
        a: str,
        c: str,
        *,
        starred: bool | None = None,
        dismissed: bool | None = None,
        note: str | None = None,
    ) -> Json:
        """Star, dismiss or annotate the hypothesis that `a` leads to `c`."""
        from kg.curation import mark

        with self._workspace().reading() as snapshot:
            return mark(snapshot, a, c, starred=starred, dismissed=dismissed, note=note)

    def marks(self) -> list[Json]:
        """The hypotheses that have a star, a dismissal or a note."""
        from kg.curation import marks

        return marks(self._workspace().snapshot().root)
