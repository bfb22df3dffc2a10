"""What to ask a graph about: concepts from its hubs down to rare ones, by number of mentions."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from kg.workspace import Workspace

RANKS = (0, 1, 2, 10, 30, 100, 300, 1000, 3000)
_EXAMPLE = ("predicate", "object", "document")


class Subject(NamedTuple):
    """`partner` is the next in rank. `document` states `edge`, whose subject is this concept."""

    id: str
    name: str
    partner: str
    edge: tuple[str, str, str]
    document: str


def subjects(graph: Path) -> list[Subject]:
    """The greatest hub comes first."""
    with Workspace(graph).reading() as snapshot:
        linked = ~pl.col("subject").str.starts_with("litbridge:")
        claims = snapshot.claims.filter(linked, ~pl.col("negated"), ~pl.col("hedged"))
        examples = claims.group_by(id="subject").agg(pl.col(_EXAMPLE).sort_by("id").first())
        rows = (
            snapshot.mentions.group_by(id="concept")
            .len()
            .join(examples, on="id")
            .join(snapshot.concepts.select("id", "name"), on="id")
            .sort("len", "id", descending=True)
            .select("id", "name", pl.col("id").shift(-1).alias("partner"), *_EXAMPLE)
            .drop_nulls()
            .collect()
        )
    return [
        Subject(id, name, partner, (id, predicate, object), document)
        for id, name, partner, predicate, object, document in (
            rows.row(rank) for rank in RANKS if rank < rows.height
        )
    ]
