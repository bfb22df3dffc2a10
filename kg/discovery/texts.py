"""The text of documents and claims. Only a question that quotes it has it read."""

import polars as pl

from kg.workspace import Snapshot
from kg.workspace.manifest import Shard
from kg.workspace.shards import Shards


class Texts:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot.extracted  # No correction changes a text.

    def of_documents(self, ids: pl.Series) -> pl.DataFrame:
        """The title, text and sentences of each of these documents."""
        rows = self._rows("documents", ids, "title", "text", "sentences")
        # Imported sources may know of the same paper, but only by its title.
        fullest = rows.sort("imported", "title", descending=[False, True], nulls_last=True)
        texts = fullest.unique("id", keep="first").drop("imported")
        return ids.to_frame("id").join(texts, on="id", maintain_order="left").drop("id")

    def with_sentences(self, claims: pl.DataFrame) -> pl.DataFrame:
        sentences = self._rows("claims", claims["id"], "sentence").drop("imported")
        return claims.join(sentences, on="id", maintain_order="left")

    def _rows(self, table: str, ids: pl.Series, *columns: str) -> pl.DataFrame:
        def read(shard: Shard) -> pl.DataFrame:
            rows = Shards(self._snapshot.root).scan([shard], table)
            return rows.select("id", *columns, imported=bool(shard.source)).collect()

        parts = self._snapshot.shard_tables(f"{table}-text", read, "reading the text")
        every = pl.concat(parts)
        return every[every["id"].is_in(ids.implode()).arg_true()]
