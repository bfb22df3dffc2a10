"""The graph as columns, each read from its file when it is first wanted.

A node is a row of its label's table, and a relationship names the rows of its ends.
"""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kg.schema import PREDICATES
from kg.stores.layout import NODES, RELATIONSHIPS, Link, Properties

Numbers = NDArray[np.integer[Any]]
# Gives a column, by the names of its part and of itself.
Read = Callable[[str, str], pl.Series]

# An element's number is its table's, and then this many bits for its row.
ROW_BITS = 32
NO_ROW = 2**ROW_BITS - 1

# For each label: the part with its properties, those that lie in other parts, and the part and
# column that list its rows. A node that a correction removes keeps its row, but is not listed.
_NODES: dict[str, tuple[str, dict[str, str], tuple[str, str]]] = {
    "Concept": (
        "concepts",
        dict.fromkeys(("synonyms", "semantic_types", "xrefs"), "descriptions")
        | dict.fromkeys(("documents", "first_year"), "usage"),
        ("concepts", "row"),
    ),
    "Document": (
        "documents",
        dict.fromkeys(
            ("title", "doi", "journal", "publication_types", "phase", "status"), "document_texts"
        ),
        ("documents", "row"),
    ),
    "Claim": (
        "claims",
        dict.fromkeys(("sentence", "section", "cue", "source", "aspect"), "claim_texts")
        | {"species": "species"},
        ("standing", "claim"),
    ),
    "Event": (
        "events",
        dict.fromkeys(("trigger", "sentence"), "event_texts"),
        ("event_links", "event"),
    ),
}

# The part that holds each link, and the columns of its ends. The predicates share one table.
_EDGE = Link("Concept", PREDICATES[0], "Concept")
_LINKS = {
    _EDGE: ("edges", "subject", "object"),
    Link("Document", "MENTIONS", "Concept"): ("mentions", "document", "concept"),
    Link("Concept", "BROADER", "Concept"): ("broader", "concept", "ancestor"),
    Link("Claim", "SUBJECT", "Concept"): ("claim_links", "claim", "subject"),
    Link("Claim", "OBJECT", "Concept"): ("claim_links", "claim", "object"),
    Link("Claim", "FROM_EVENT", "Event"): ("claim_links", "claim", "event"),
    Link("Claim", "STATED_IN", "Document"): ("claim_links", "claim", "document"),
    Link("Event", "STATED_IN", "Document"): ("event_links", "event", "document"),
    Link("Event", "ARGUMENT", "Concept"): ("arguments", "event", "concept"),
    Link("Event", "ARGUMENT", "Event"): ("arguments", "event", "inner"),
}


def held_in(part: str, label: str) -> list[str]:
    """The properties of a label's nodes that lie in this part."""
    main, elsewhere, _ = _NODES[label]
    return [name for name in NODES[label] if elsewhere.get(name, main) == part]


class Table:
    """`labels` are a node's label, or the types of a table's relationships."""

    def __init__(
        self,
        number: int,
        labels: tuple[str, ...],
        properties: Properties,
        read: Read,
        part: str,
        elsewhere: Mapping[str, str],
    ) -> None:
        self.number, self.labels, self.properties = number, labels, properties
        self.first = number << ROW_BITS
        self._read, self._part, self._elsewhere = read, part, elsewhere
        self._columns: dict[str, pl.Series] = {}

    def column(self, name: str) -> pl.Series:
        """A property, in every row."""
        if name not in self._columns:
            stored = self._read(self._elsewhere.get(name, self._part), name)
            self._columns[name] = stored.cast(pl.Schema(self.properties)[name])
        return self._columns[name]


class NodeTable(Table):
    def __init__(self, number: int, label: str, read: Read) -> None:
        self.label = label
        part, elsewhere, self._listing = _NODES[label]
        super().__init__(number, (label,), NODES[label], read, part, elsewhere)

    @cached_property
    def rows(self) -> Numbers:
        """Those that are in the graph."""
        return self._read(*self._listing).drop_nulls().cast(pl.Int64).to_numpy()


class LinkTable(Table):
    def __init__(self, number: int, link: Link, nodes: Mapping[str, NodeTable], read: Read) -> None:
        part, *self._end_columns = _LINKS[link]
        self.ends = nodes[link.start], nodes[link.end]
        types = PREDICATES if link == _EDGE else (link.type,)
        elsewhere = {"documents": "edge_documents"} if link == _EDGE else {}
        super().__init__(number, types, RELATIONSHIPS[link], read, part, elsewhere)

    @cached_property
    def end_rows(self) -> tuple[Numbers, Numbers]:
        """The starts and the ends. Both are NO_ROW in a row that holds no relationship."""
        start, end = (self._read(self._part, name) for name in self._end_columns)
        if start.has_nulls() or end.has_nulls():
            empty = start.is_null() | end.is_null()
            start, end = start.set(empty, NO_ROW), end.set(empty, NO_ROW)
        return start.to_numpy(), end.to_numpy()

    @cached_property
    def rows(self) -> Numbers:
        """Those that are in the graph."""
        return np.flatnonzero(self.end_rows[0] != NO_ROW)

    def end_numbers(self, side: int, rows: Numbers) -> Numbers:
        """The nodes at which these rows start (side 0) or end (side 1)."""
        return self.end_rows[side][rows].astype(np.int64) + self.ends[side].first

    @cached_property
    def types(self) -> pl.Series:
        """The type in every row."""
        if len(self.labels) > 1:
            return self._read(self._part, "predicate").cast(pl.String)
        return pl.repeat(self.labels[0], len(self.end_rows[0]), eager=True)


class Tables:
    """`locate` gives the file of a part. It is asked only for those that are read."""

    def __init__(self, locate: Callable[[str], Path]) -> None:
        @cache
        def read(part: str, column: str) -> pl.Series:
            # Located each time, since newer versions of the graph may have pushed the file out.
            return read_part(locate(part), column).to_series().rechunk()

        nodes = {label: NodeTable(number, label, read) for number, label in enumerate(NODES)}
        self.nodes = list(nodes.values())
        self.links = [
            LinkTable(number, link, nodes, read) for number, link in enumerate(_LINKS, len(nodes))
        ]
        self.all: list[NodeTable | LinkTable] = [*self.nodes, *self.links]


def read_part(file: Path, *columns: str) -> pl.DataFrame:
    """These columns, or else all."""
    return pl.scan_ipc(file, glob=False).select(columns or pl.all()).collect()
