"""The files that hold the graph's tables. Each is built when it is first wanted.

A correction changes few documents. So a corrected graph keeps the rows of the graph as it was
extracted, and works out afresh only those of these documents.
"""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from kg import progress
from kg.schema import PREDICATES
from kg.stores import projection
from kg.stores.projection import numbered
from kg.stores.tables import held_in, read_part

if TYPE_CHECKING:
    from kg.workspace import Snapshot

# Changes with the layout or the projection, so that older files are not used.
_FORMAT = 4

# The parts that no correction changes, and those that only a corrected name does.
_FIXED = {"documents", "document_texts", "claims", "claim_texts", "events", "event_texts"}
_NAMED = {"concepts", "descriptions", "usage", "mentions", "parents", "broader"}

_DESCRIPTION = ("id", "synonyms", "semantic_types", "xrefs", "parents")
_TRIPLE = ("subject", "predicate", "object")
_GROUPED_AT_ONCE = 100_000


class Parts:
    """Each part is made by the method of its name. Nodes are in the order of their ids."""

    def __init__(self, snapshot: "Snapshot") -> None:
        self._snapshot = snapshot
        self._base = Parts(snapshot.extracted) if snapshot.corrections else None

    def file(self, part: str) -> Path:
        snapshot = self._snapshot
        source = (
            snapshot.extracted if part in _FIXED else snapshot.named if part in _NAMED else snapshot
        )
        if source.version != snapshot.version:
            return Parts(source).file(part)
        # Under a name of their own, corrected versions never push out the one that they mend.
        name = f"graph-{_FORMAT}-{part}{'-corrected' if self._base else ''}.arrow"

        def build(path: Path) -> None:
            progress.report("preparing tables")
            getattr(self, f"_{part}")().write_ipc(path)

        return snapshot.derived(name, build)

    def _read(self, part: str, *columns: str) -> pl.DataFrame:
        return read_part(self.file(part), *columns)

    def _ids(self, part: str) -> pl.DataFrame:
        return self._read(part, "id", "row")

    def _documents(self) -> pl.DataFrame:
        return _nodes(self._snapshot.documents.select(held_in("documents", "Document")))

    def _document_texts(self) -> pl.DataFrame:
        return _beside_nodes(self._snapshot.documents, held_in("document_texts", "Document"))

    def _claims(self) -> pl.DataFrame:
        return _nodes(self._snapshot.claims.select(held_in("claims", "Claim")))

    def _claim_texts(self) -> pl.DataFrame:
        return _beside_nodes(self._snapshot.claims, held_in("claim_texts", "Claim"))

    def _standing(self) -> pl.DataFrame:
        """The claims that no correction has removed."""
        if self._base:
            return self._read("claim_links", "claim")
        return self._read("claims", "row").rename({"row": "claim"})

    def _events(self) -> pl.DataFrame:
        return _nodes(self._snapshot.events.select(held_in("events", "Event")))

    def _event_texts(self) -> pl.DataFrame:
        return _beside_nodes(self._snapshot.events, held_in("event_texts", "Event"))

    def _concepts(self) -> pl.DataFrame:
        """After corrections, lost concepts have no `row`, and gained ones come last."""
        snapshot, shown = self._snapshot, ("id", "name", "type")
        if not self._base:
            return _nodes(snapshot.catalogue.lazy().select(shown))
        losers, left = snapshot.moves["concept"].unique(), snapshot.catalogue["id"]
        lost = losers.filter(~losers.is_in(left.filter(left.is_in(losers.implode())).implode()))
        every = pl.concat([self._base._read("concepts", *shown), snapshot.gained.select(shown)])
        return every.with_row_index("row").with_columns(
            pl.when(~pl.col("id").is_in(lost.implode())).then("row")
        )

    def _descriptions(self) -> pl.DataFrame:
        if not self._base:
            return self._snapshot.concepts.select(_DESCRIPTION).collect().sort("id")
        return pl.concat([self._base._read("descriptions"), self._snapshot.gained[_DESCRIPTION]])

    def _usage(self) -> pl.DataFrame:
        return projection.usage(
            self._read("mentions", "document", "concept"),
            self._read("documents", "year").to_series(),
            len(self._read("concepts", "row")),
        )

    def _species(self) -> pl.DataFrame:
        links = self._read("claim_links", "claim", "species")
        rows = self._read("claims", "row")
        return rows.join(links, left_on="row", right_on="claim", how="left", maintain_order="left")

    def _parents(self) -> pl.DataFrame:
        snapshot = self._snapshot
        held = self._read("concepts", "id").to_series()
        if not self._base:
            described = self._read("descriptions", "id", "parents")
            return projection.parents(described, held, snapshot.lexicon)
        known = self._base._read("parents")
        if snapshot.gained.is_empty():
            return known
        return pl.concat([known, projection.parents(snapshot.gained, held, snapshot.lexicon)])

    def _broader(self) -> pl.DataFrame:
        return projection.broader(self._read("parents"), self._ids("concepts"))

    def _mentions(self) -> pl.DataFrame:
        def project(rows: pl.LazyFrame) -> pl.DataFrame:
            return projection.mentions(rows, self._witnesses("id", "row"), self._ids("concepts"))

        return self._by_document("mentions", self._snapshot.mentions, project)

    def _claim_links(self) -> pl.DataFrame:
        def project(rows: pl.LazyFrame) -> pl.DataFrame:
            concepts = self._ids("concepts")
            return _linked(
                rows.select(
                    pl.col("id").alias("claim"), "species", "document", "subject", "object", "event"
                ),
                claim=self._ids("claims"),
                document=self._ids("documents"),
                subject=concepts,
                object=concepts,
                event=self._ids("events"),
            )

        return self._by_document("claim_links", self._snapshot.claims, project)

    def _event_links(self) -> pl.DataFrame:
        def project(rows: pl.LazyFrame) -> pl.DataFrame:
            stated = rows.select("document", event="id")
            return _linked(stated, event=self._ids("events"), document=self._ids("documents"))

        return self._by_document("event_links", self._snapshot.events, project)

    def _arguments(self) -> pl.DataFrame:
        def project(rows: pl.LazyFrame) -> pl.DataFrame:
            given = rows.select("id", "document", "arguments").explode("arguments")
            events = self._ids("events")
            return _linked(
                given.unnest("arguments").select(
                    "role", "document", "concept", event="id", inner="event"
                ),
                event=events,
                inner=events,
                concept=self._ids("concepts"),
                document=self._ids("documents"),
            ).unique(maintain_order=True)

        return self._by_document("arguments", self._snapshot.events, project)

    def _stances(self) -> pl.DataFrame:
        """All that edges need of the claims, in no order. No claim's id is read or sorted."""

        def project(rows: pl.LazyFrame) -> pl.DataFrame:
            concepts, witnesses = self._ids("concepts"), self._witnesses("id", "row")
            stated = rows.select(
                *("document", "subject", "object", "sign", "negated", "hedged", "confidence"),
                pl.col("predicate").cast(pl.Enum(PREDICATES), strict=False),
            )
            linked = numbered(stated, document=witnesses, subject=concepts, object=concepts)
            return linked.drop_nulls(["document", *_TRIPLE]).collect(engine="streaming")

        return self._by_document("stances", self._snapshot.claims, project)

    def _edges(self) -> pl.DataFrame:
        stances = self._read("stances")
        if not self._base:
            return self._edges_of(stances)
        versions = self._base._read("stances"), stances
        counts = pl.concat(v.filter(self._is_corrected).group_by(pl.all()).len() for v in versions)
        pair = pl.col("subject").cast(pl.Int64) * 2**32 + pl.col("object")
        changed = counts.filter(counts.is_unique()).select(pair).to_series()
        is_stale = pair.is_in(changed.implode())
        kept = self._base._read("edges").filter(~is_stale)
        return pl.concat([kept, self._edges_of(stances.filter(is_stale))])

    def _edges_of(self, stances: pl.DataFrame) -> pl.DataFrame:
        """A range of subjects at a time: grouping slows once it outgrows the CPU's cache."""
        documents = self._read("documents", "row", "year", "layer").rename({"row": "id"}).rechunk()

        def edges(some: pl.DataFrame) -> pl.DataFrame:
            theirs = documents[some["document"].unique()]
            return projection.edges(some.lazy(), theirs.lazy()).sort(_TRIPLE).collect()

        return pl.concat(map(edges, _by_subject(stances)))

    def _edge_documents(self) -> pl.DataFrame:
        """`edges` lists its documents by their rows, and this by their ids."""
        ids = pl.Enum(self._read("documents", "id").to_series())
        as_id = pl.element().cat.to(ids).cast(pl.String)
        return self._read("edges", "documents").select(pl.all().list.eval(as_id))

    def _witnesses(self, *columns: str) -> pl.DataFrame:
        """As in discovery, a retracted paper is no evidence. Its claims stay, as a record of it."""
        return self._read("documents", "retracted", *columns).filter(~pl.col("retracted"))

    def _by_document(
        self, part: str, rows: pl.LazyFrame, project: Callable[[pl.LazyFrame], pl.DataFrame]
    ) -> pl.DataFrame:
        if not self._base:
            return project(rows)
        theirs = rows.filter(pl.col("document").is_in(self._corrected.implode()))
        kept = self._base._read(part).filter(~self._is_corrected)
        return pl.concat([kept, project(theirs)])

    @cached_property
    def _corrected(self) -> pl.Series:
        """The ids of the documents in which a correction changes anything."""
        changes = self._snapshot.moves, self._snapshot.rejected
        return pl.concat([rows["document"] for rows in changes]).unique()

    @cached_property
    def _is_corrected(self) -> pl.Expr:
        flags = self._read("documents", "id").to_series().is_in(self._corrected.implode())
        return pl.lit(flags).gather(pl.col("document"))


def _nodes(rows: pl.LazyFrame) -> pl.DataFrame:
    return rows.collect().sort("id").with_row_index("row")


def _beside_nodes(rows: pl.LazyFrame, columns: list[str]) -> pl.DataFrame:
    """These columns, each row in its node's place."""
    return rows.select("id", *columns).collect().sort("id").drop("id")


def _by_subject(rows: pl.DataFrame) -> list[pl.DataFrame]:
    """In shares of about one size, each with a later range of subjects than the one before."""
    subjects = rows["subject"].to_numpy()
    shares = pl.Series(np.cumsum(np.bincount(subjects)) // _GROUPED_AT_ONCE, dtype=pl.UInt32)
    found = rows.with_columns(share=shares.gather(subjects)).partition_by("share", as_dict=True)
    return [found[share] for share in sorted(found)] or [rows]


def _linked(rows: pl.LazyFrame, **nodes: pl.DataFrame) -> pl.DataFrame:
    """Sorted, so that the same graph gives its rows in the same order however it was built."""
    linked = numbered(rows, **nodes).collect(engine="streaming")
    return linked.sort(*nodes, pl.exclude(*nodes))
