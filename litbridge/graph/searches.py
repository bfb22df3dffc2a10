"""The searches that a graph has saved, and asking PubMed about its concepts."""

from collections.abc import Iterable
from contextlib import closing
from typing import Any

from litbridge.graph.folder import Folder, listed


class Searches(Folder):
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
            ids = [resolve(snapshot, term)["id"] for term in (a, *listed(concepts))]
            rows = snapshot.concepts.filter(pl.col("id").is_in(ids)).collect()
        named = {
            id_: Concept(id_, name, type_, tuple(synonyms))
            for id_, name, type_, synonyms in rows.select("id", "name", "type", "synonyms").rows()
        }
        start, *ends = (query_for(named[id_], lexicon_of(self.path)) for id_ in ids)
        with closing(PubMed()) as pubmed:
            return [pubmed.together(start, end) for end in ends]
