"""The text of documents and claims. Only a question that quotes it has it read."""

import polars as pl

from kg import progress
from kg.discovery.coding import witnesses
from kg.workspace import Snapshot


class Texts:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot.extracted  # No correction changes a text.

    def of_documents(self, rows: pl.Series) -> pl.DataFrame:
        """The title, text and sentences of the documents with these `row`s in a corpus."""
        texts = witnesses(self._snapshot).select("title", "text", "sentences")
        return self._table("texts", texts)[rows]

    def with_sentences(self, claims: pl.DataFrame) -> pl.DataFrame:
        every = self._table("statements", self._snapshot.claims.select("id", "sentence"))
        sentences = every.filter(pl.col("id").is_in(claims["id"].implode()))
        return claims.join(sentences, on="id", maintain_order="left")

    def _table(self, name: str, rows: pl.LazyFrame) -> pl.DataFrame:
        def read() -> pl.DataFrame:
            progress.report("Reading the sentences")
            return rows.collect()

        return self._snapshot.table(name, read)
