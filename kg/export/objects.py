"""A selection as the objects of NetworkX and py2neo."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import networkx as nx
import polars as pl

from kg.errors import LitbridgeError
from kg.export.selection import LABEL, Selection
from kg.stores.layout import TYPE_LABELS

if TYPE_CHECKING:
    import py2neo


def to_networkx(selection: Selection) -> nx.MultiDiGraph:
    return network(selection.concepts(), selection.edges())


def network(concepts: pl.DataFrame, edges: pl.DataFrame) -> nx.MultiDiGraph:
    """Nodes are concept ids, and an edge's key is its predicate, after `NEG_` if it is negated."""
    graph = nx.MultiDiGraph()
    graph.add_nodes_from((row.pop("id"), row) for row in _rows(concepts))
    graph.add_edges_from(
        (row.pop("subject"), row.pop("object"), row.pop("key"), row)
        for row in _rows(edges.with_columns(key=LABEL))
    )
    return graph


def to_py2neo(selection: Selection) -> "py2neo.Subgraph":
    try:
        from py2neo import Node, Relationship, Subgraph
    except ImportError:
        raise LitbridgeError('to_py2neo needs py2neo: pip install ".[py2neo]".') from None

    graph = to_networkx(selection)
    if not graph:
        raise LitbridgeError("The graph has no concepts, and a py2neo subgraph cannot be empty.")
    nodes = {
        id: Node("Concept", TYPE_LABELS[facts["type"]], id=id, **facts)
        for id, facts in graph.nodes(data=True)
    }
    # py2neo stores one relationship of a type between two nodes, so a denial needs its own type.
    relationships = [
        Relationship(nodes[subject], label, nodes[object], **facts)
        for subject, object, label, facts in graph.edges(keys=True, data=True)
    ]
    return Subgraph(nodes.values(), relationships)


def _rows(frame: pl.DataFrame) -> Iterator[dict[str, Any]]:
    """Neither GraphML nor Neo4j has a null, so an unknown value is left out."""
    for row in frame.iter_rows(named=True):
        yield {key: value for key, value in row.items() if value is not None}
