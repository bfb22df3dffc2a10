"""Files for `neo4j-admin database import`: the graph that `sync` writes, for an empty database."""

from pathlib import Path
from typing import Any

import polars as pl

from kg.export.cells import flat
from kg.export.files import replacing
from kg.export.selection import Selection
from kg.schema import PREDICATES
from kg.stores.layout import NODES, RELATIONSHIPS, TYPE_LABELS, Properties
from kg.stores.neo4j.connection import DIGEST, WORKSPACE
from kg.stores.projection import Projection, project

_TYPES = {str: "string", int: "long", float: "double", bool: "boolean", list[str]: "string[]"}
# Names hold semicolons and bars, but no cell holds a control character.
_BETWEEN_VALUES = "\x1f"


def write(selection: Selection, out: Path) -> dict[str, Any]:
    graph = project(selection.snapshot)
    if selection.centre:
        graph = _around(graph, selection)
    # With these, a later `sync` knows the elements as its own, and brings them up to date.
    stamp = {f"{DIGEST}:long": pl.lit(0)}
    nodes, links = {}, {}
    for label, rows in graph.nodes.items():
        labels = pl.lit(label)
        if label == "Concept":
            labels += _BETWEEN_VALUES + pl.col("type").replace(TYPE_LABELS)
        facts = _typed({name: kind for name, kind in NODES[label].items() if name != "id"})
        keys = {f"id:ID({label})": pl.col("id"), ":LABEL": labels}
        owner = {WORKSPACE: pl.lit(selection.snapshot.identity)}
        nodes[label] = _cells(rows.sort("id")).select(**keys, **facts, **owner, **stamp)
    for link, rows in graph.relationships.items():
        if len(cells := _cells(rows.sort("start", "end"))):
            keys = {
                f":START_ID({link.start})": pl.col("start"),
                f":END_ID({link.end})": pl.col("end"),
            }
            facts = _typed(RELATIONSHIPS[link]) | {":TYPE": pl.lit(link.type)}
            links["-".join(link)] = cells.select(**keys, **facts, **stamp)
    arguments = [
        f"--array-delimiter=U+{ord(_BETWEEN_VALUES):04X}",
        *(f"--nodes={name}.csv" for name in nodes),
        *(f"--relationships={name}.csv" for name in links),
    ]
    tables = nodes | links
    paths = [*(out / f"{name}.csv" for name in tables), out / "import.args"]
    with replacing(*paths) as (*files, options):
        for table, file in zip(tables.values(), files, strict=True):
            table.write_csv(file)
        options.write("".join(f"{argument}\n" for argument in arguments).encode())
    return {
        "files": list(map(str, paths)),
        "nodes": sum(map(len, nodes.values())),
        "relationships": sum(map(len, links.values())),
    }


def _typed(properties: Properties) -> dict[str, pl.Expr]:
    return {f"{name}:{_TYPES[kind]}": pl.col(name) for name, kind in properties.items()}


def _cells(rows: pl.LazyFrame) -> pl.DataFrame:
    return flat(rows.collect(), _BETWEEN_VALUES)


def _around(graph: Projection, selection: Selection) -> Projection:
    """The chosen claims and their edges, with all else that their documents hold."""
    snapshot, documents = selection.snapshot, selection.documents["id"].implode()
    theirs = pl.col("document").is_in(documents)
    mentioned = snapshot.mentions.filter(theirs, ~pl.col("negated")).select(id="concept")
    kept = {
        "Concept": pl.concat([mentioned, selection.concepts.lazy().select("id")]),
        "Document": selection.documents.lazy().select("id"),
        "Claim": selection.claims.lazy().select("id"),
        "Event": snapshot.events.filter(theirs).select("id"),
    }
    ids = {label: rows.collect()["id"].unique().implode() for label, rows in kept.items()}
    at_centre = pl.any_horizontal(pl.col("start", "end") == selection.centre)
    return Projection(
        {label: rows.filter(pl.col("id").is_in(ids[label])) for label, rows in graph.nodes.items()},
        {
            link: rows.filter(
                pl.col("start").is_in(ids[link.start]),
                pl.col("end").is_in(ids[link.end]),
                at_centre if link.type in PREDICATES else True,
            )
            for link, rows in graph.relationships.items()
        },
    )
