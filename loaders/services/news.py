"""What an update has brought: new edges, contradicted ones, and starred hypotheses now stated."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict

import polars as pl

from kg.ask import scope
from kg.ask.results import Concept
from kg.curation import starred
from kg.workspace import Snapshot
from kg.workspace.disk import draft_of, writing_to

# The claims from before an update. It stays until one ends, so a stopped one's news is not lost.
FILE = "unreported.parquet"

_EDGE = ["subject", "predicate", "object"]
_CLAIM = ["document", *_EDGE, "sign", "negated", "hedged"]
_EVIDENCE = ["document", "year", "layer", "sentence"]
_QUOTED = 3


class Change(TypedDict):
    """An edge, with the number of new `documents` that bear on it and some of their sentences."""

    subject: Concept
    predicate: str
    object: Concept
    documents: int
    evidence: list[dict[str, Any]]


class Changes(TypedDict):
    new_edges: list[Change]
    contradicted: list[Change]
    confirmed: list[Change]


def begin(graph: Path, snapshot: Snapshot) -> None:
    if not (graph / FILE).exists():
        draft = draft_of(graph / FILE)
        with writing_to(graph):
            _claims(snapshot).select(_CLAIM).unique().sink_parquet(draft)
            draft.replace(graph / FILE)


def end(graph: Path, snapshot: Snapshot) -> Changes:
    old = pl.scan_parquet(graph / FILE, glob=False)
    new = _claims(snapshot).join(old, on=_CLAIM, how="anti").collect().lazy()
    stated, firm = ~pl.col("negated"), ~pl.col("hedged")
    edges = old.filter(stated).select(*_EDGE, "sign").unique()
    denials = new.filter(firm, ~stated).join(edges, on=_EDGE, how="semi")
    reversals = (
        new.filter(firm, stated, pl.col("sign") != 0)
        .select("subject", "object", *_EVIDENCE, sign=-pl.col("sign"))
        .join(edges, on=["subject", "object", "sign"])
    )
    asserted = new.filter(firm, stated).join(_both_ways(starred(graph)), on=["subject", "object"])
    changes = Changes(
        new_edges=_listed(snapshot, new.filter(stated).join(edges, on=_EDGE, how="anti")),
        contradicted=_listed(snapshot, denials, reversals),
        confirmed=_listed(snapshot, asserted),
    )
    (graph / FILE).unlink()
    return changes


def _claims(snapshot: Snapshot) -> pl.LazyFrame:
    witnesses = scope.witnesses(snapshot, None).select("year", "layer", document="id")
    return snapshot.claims.join(witnesses, on="document")


def _both_ways(pairs: Sequence[tuple[str, str]]) -> pl.LazyFrame:
    rows = list({*pairs, *((c, a) for a, c in pairs)})
    return pl.LazyFrame(rows, {"subject": pl.String, "object": pl.String}, orient="row")


def _listed(snapshot: Snapshot, *claims: pl.LazyFrame) -> list[Change]:
    """Best supported first, each with its newest sentences."""
    edges = (
        pl.concat(rows.select(*_EDGE, *_EVIDENCE) for rows in claims)
        .sort("year", "document", "sentence", descending=[True, False, False], nulls_last=True)
        .unique([*_EDGE, "document"], keep="first", maintain_order=True)
        .group_by(_EDGE)
        .agg(documents=pl.len(), evidence=pl.struct(_EVIDENCE).head(_QUOTED))
        .sort("documents", *_EDGE, descending=[True, False, False, False])
        .collect()
    )
    ends = scope.concepts(snapshot, {*edges["subject"], *edges["object"]})
    return [
        Change(subject=ends[s], predicate=p, object=ends[o], documents=count, evidence=evidence)
        for s, p, o, count, evidence in edges.iter_rows()
        if s in ends and o in ends
    ]
