"""Files for `neo4j-admin database import`: the graph that `sync` writes, for an empty database."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from kg.export.cells import flat
from kg.export.files import replacing
from kg.export.selection import Selection
from kg.schema import PREDICATES
from kg.stores.frames import Projection, project
from kg.stores.layout import NODES, RELATIONSHIPS, TYPE_LABELS, Properties
from kg.stores.neo4j.connection import DIGEST, WORKSPACE

_TYPES = {str: "string", int: "long", float: "double", bool: "boolean", list[str]: "string[]"}
# Names hold semicolons and bars, but no cell holds a control character.
_BETWEEN_VALUES = "\x1f"


def write(selection: Selection, out: Path) -> dict[str, Any]:
    graph = project(selection.snapshot)
    if selection.centre:
        graph = _around(graph, selection)
    counts = {"nodes": 0, "relationships": 0}
    paths, arguments = [], [f"--array-delimiter=U+{ord(_BETWEEN_VALUES):04X}"]
    with replacing(out) as draft_of:
        for kind, name, rows, columns in _tables(graph, selection.snapshot.identity):
            table = rows.collect()
            if kind == "nodes" or len(table):
                paths.append(path := out / f"{name}.csv")
                flat(table.lazy(), _BETWEEN_VALUES).select(**columns).sink_csv(draft_of(path))
                arguments.append(f"--{kind}={path.name}")
                counts[kind] += len(table)
        paths.append(path := out / "import.args")
        draft_of(path).write("".join(f"{argument}\n" for argument in arguments).encode())
    return {"files": list(map(str, paths)), **counts}


def _tables(
    graph: Projection, identity: str
) -> Iterator[tuple[str, str, pl.LazyFrame, dict[str, pl.Expr]]]:
    """For each file: the tool's option for it, its name, its rows and its columns."""
    # With these, a later `sync` knows the elements as its own, and brings them up to date.
    owner, stamp = {WORKSPACE: pl.lit(identity)}, {f"{DIGEST}:long": pl.lit(0)}
    for label, rows in graph.nodes.items():
        labels = pl.lit(label)
        if label == "Concept":
            labels += _BETWEEN_VALUES + pl.col("type").replace(TYPE_LABELS)
        keys = {f"id:ID({label})": pl.col("id"), ":LABEL": labels}
        facts = _typed({name: kind for name, kind in NODES[label].items() if name != "id"})
        yield "nodes", label, rows.sort("id"), keys | facts | owner | stamp
    for link, rows in graph.relationships.items():
        keys = {f":START_ID({link.start})": pl.col("start"), f":END_ID({link.end})": pl.col("end")}
        facts = _typed(RELATIONSHIPS[link]) | {":TYPE": pl.lit(link.type)}
        # One concept may fill two roles of an event.
        ordered = rows.sort(pl.col("^(start|end|role)$"))
        yield "relationships", "-".join(link), ordered, keys | facts | stamp


def _typed(properties: Properties) -> dict[str, pl.Expr]:
    return {f"{name}:{_TYPES[kind]}": pl.col(name) for name, kind in properties.items()}


def _around(graph: Projection, selection: Selection) -> Projection:
    """The chosen claims and their edges, with all else that their documents hold."""
    snapshot, documents = selection.snapshot, selection.documents.collect()["id"].implode()
    theirs = pl.col("document").is_in(documents)
    mentioned = snapshot.mentions.filter(theirs, ~pl.col("negated")).select(id="concept")
    kept = {
        "Concept": pl.concat([mentioned, selection.concepts().lazy().select("id")]),
        "Document": selection.documents.select("id"),
        "Claim": selection.claims.select("id"),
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
