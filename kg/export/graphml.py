"""GraphML, with the columns that Cytoscape labels by: `name` and `interaction`."""

from pathlib import Path
from typing import Any

import networkx as nx
import polars as pl

from kg.export.cells import flat
from kg.export.files import replacing
from kg.export.objects import network
from kg.export.selection import LABEL, Selection


def write(selection: Selection, out: Path) -> dict[str, Any]:
    # NetworkX would give each edge its key as its id, and GraphML's ids must be unique.
    name = pl.format("{} ({}) {}", "subject", LABEL, "object")
    edges = selection.edges().with_columns(interaction=LABEL, name=name)
    concepts = selection.concepts()
    graph = network(flat(concepts), flat(edges))
    with replacing(out) as draft_of:
        nx.write_graphml(graph, draft_of(out), edge_id_from_attribute="name")
    return {"files": [str(out)], "nodes": len(concepts), "edges": len(edges)}
