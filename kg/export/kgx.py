"""KGX: a folder with a TSV file of nodes and one of edges."""

from pathlib import Path
from typing import Any
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

import polars as pl

from kg.export import biolink
from kg.export.cells import inert
from kg.export.files import replacing
from kg.export.selection import LABEL, Selection

_SOURCE = pl.lit("infores:litbridge")
_OWN_COLUMNS = "sentence_document support hedged confidence sign aspects sources".split()
_IMPORTED = {"semmeddb": "infores:semmeddb", "pubtator3": "infores:pubtator"}


def write(selection: Selection, out: Path) -> dict[str, Any]:
    concepts = selection.concepts()
    curies = {id: _curie(id) for id in concepts["id"]}
    nodes = _nodes(concepts.with_columns(pl.col("id").replace(curies)))
    edges = _edges(selection.edges().with_columns(pl.col("subject", "object").replace(curies)))
    paths = out / "nodes.tsv", out / "edges.tsv"
    with replacing(out) as draft_of:
        for table, path in zip((nodes, edges), paths, strict=True):
            # KGX knows no quoting, but other readers would run a cell that opens with one onward.
            cells = inert(table.lazy()).with_columns(pl.col(pl.String).str.replace('^"', "'\""))
            cells.sink_csv(draft_of(path), separator="\t", quote_style="never")
    return {"files": [str(path) for path in paths], "nodes": len(nodes), "edges": len(edges)}


def _curie(id: str) -> str:
    """KGX takes no slash or space in a CURIE, and an unlinked concept's id has them."""
    prefix, colon, local = id.partition(":")
    return f"{prefix}{colon}{quote(local, safe='')}"


def _nodes(concepts: pl.DataFrame) -> pl.DataFrame:
    return concepts.select(
        "id",
        category="biolink:" + _look_up("type", biolink.CATEGORIES),
        name="name",
        xref="xrefs",
        synonym="synonyms",
        provided_by=_SOURCE,
        litbridge_type="type",
    )


def _edges(edges: pl.DataFrame) -> pl.DataFrame:
    names = edges.select(pl.concat_str("subject", LABEL, "object", separator=" ")).to_series()
    aspect = _look_up("predicate", {p: aspect for p, (aspect, _) in biolink.EFFECTS.items()})
    stated = pl.col("aspects").list.join("|").replace_strict(biolink.ASPECTS, default=None)
    aspect = pl.when(aspect.is_not_null()).then(pl.coalesce(stated, aspect))
    only_source = pl.col("sources").list.join("|").replace_strict(_IMPORTED, default=None)
    direction = _look_up("predicate", {p: way for p, (_, way) in biolink.EFFECTS.items()})
    return edges.select(
        id=pl.Series([uuid5(NAMESPACE_URL, name).urn for name in names], dtype=pl.String),
        subject="subject",
        predicate="biolink:" + _look_up("predicate", biolink.PREDICATES).fill_null("related_to"),
        object="object",
        # KGX reads any text in this column as true, even "false".
        negated=pl.when("negated").then(True),
        qualified_predicate=pl.when(aspect.is_not_null()).then(pl.lit("biolink:causes")),
        object_aspect_qualifier=aspect,
        object_direction_qualifier=direction,
        original_predicate="predicate",
        knowledge_level=pl.lit("not_provided"),
        agent_type=pl.lit("text_mining_agent"),
        primary_knowledge_source=pl.coalesce(only_source, _SOURCE),
        publications="documents",
        supporting_text="sentence",
        **{name: name for name in _OWN_COLUMNS},
    )


def _look_up(column: str, table: dict[str, str]) -> pl.Expr:
    return pl.col(column).replace_strict(table, default=None, return_dtype=pl.String)
