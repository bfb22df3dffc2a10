"""Open discovery ranks the concepts that A may lead to; closed discovery, the paths from A to C."""

from itertools import chain, pairwise

import numpy as np
import polars as pl

from kg.ask import scope
from kg.ask.terms import linked, resolve
from kg.discovery.literature import Integers, literature
from kg.discovery.rankers import RANKERS
from kg.discovery.results import Hypothesis, Path
from kg.discovery.steps import explain
from kg.discovery.walks import Walker
from kg.errors import LitbridgeError
from kg.schema import ENTITY_TYPES
from kg.workspace import Snapshot

MOST_HOPS = 3
_BRIDGES = 10  # named for each hypothesis
_DIGITS = 6  # significant, in a score


def discover(
    snapshot: Snapshot,
    a: str,
    c: str | None = None,
    *,
    type: str | None = None,
    before: int | None = None,
    top: int = 20,
    hops: int = 1,
    ranker: str = "jaccard",
) -> list[Hypothesis] | list[Path]:
    """Rank targets for `a`, or paths from `a` to `c`. `type` is the targets' or the bridges'."""
    end = scope.limit(top)
    if not 1 <= hops <= MOST_HOPS:
        raise LitbridgeError(f"hops is {hops}. A path can have from 1 to {MOST_HOPS} bridges.")
    chosen = RANKERS[scope.one_of(RANKERS, ranker, "ranker")]
    wanted = [] if type is None else [pl.col("type") == scope.one_of(ENTITY_TYPES, type, "type")]
    ends = [resolve(snapshot, term, before=before) for term in (a, c) if term is not None]
    if c is not None and ends[0] == ends[1]:
        raise LitbridgeError(f"{a!r} and {c!r} are both {ends[0]['name']}. Give two concepts.")

    walker = Walker(literature(snapshot, before), chosen)
    of_type = walker.literature.where(*wanted)
    match [walker.literature.number(concept["id"]) for concept in ends]:
        case [int(start)]:
            return _open(snapshot, walker, start, of_type, hops, end)
        case [int(start), int(goal)]:
            paths = walker.between(start, goal, of_type, hops)[:end]
            return _closed(snapshot, walker, before, start, goal, paths)
        case _:
            return []


def _open(
    snapshot: Snapshot, walker: Walker, start: int, of_type: Integers, hops: int, end: int | None
) -> list[Hypothesis]:
    known = walker.literature
    ids = known.concepts["id"]
    unlinked = known.where(~linked(pl.col("id")))
    candidates = np.setdiff1d(of_type, np.union1d(known.known_with(start), unlinked))
    paths = walker.outwards(start, candidates, hops)

    counts = np.bincount(paths["target"].to_numpy(), minlength=len(ids))
    targets = np.flatnonzero(counts)
    ranked = (
        known.concepts[targets]
        .with_columns(
            target=pl.Series(targets, dtype=pl.Int32),
            paths=counts[targets],
            total=np.bincount(paths["target"].to_numpy(), paths["score"].to_numpy())[targets],
            relatedness=known.relatedness(np.full_like(targets, start), targets),
        )
        .with_columns(score=walker.ranker.target.cast(pl.Float64).round_sig_figs(_DIGITS))
        .sort(-pl.col("score"), -pl.col("total").round_sig_figs(_DIGITS), "id")[:end]
    )
    best = (
        paths.join(ranked, on="target", how="semi", maintain_order="left")
        .sort("score", descending=True, maintain_order=True)
        .group_by("target")
        .head(_BRIDGES)
    )
    trails = best.group_by("target").agg("bridges")
    bridges = {
        target: [ids[bridge] for bridge in dict.fromkeys(chain(*found))][:_BRIDGES]
        for target, found in trails.iter_rows()
    }
    concepts = scope.concepts(snapshot, set(ranked["id"]).union(*bridges.values()))
    return [
        Hypothesis(
            concept=concepts[row["id"]],
            score=row["score"],
            relatedness=round(row["relatedness"], 4),
            bridges=[concepts[id] for id in bridges[row["target"]]],
            bridge_count=row["paths"],
        )
        for row in ranked.iter_rows(named=True)
    ]


def _closed(
    snapshot: Snapshot,
    walker: Walker,
    before: int | None,
    start: int,
    goal: int,
    paths: pl.DataFrame,
) -> list[Path]:
    if paths.is_empty():
        return []
    ids = walker.literature.concepts["id"]
    routes = [(start, *bridges, goal) for bridges in paths["bridges"].to_list()]
    steps = explain(snapshot, walker.literature, before, {p for r in routes for p in pairwise(r)})
    concepts = scope.concepts(snapshot, {ids[number] for number in chain(*routes)})
    return [
        Path(
            path=[concepts[ids[number]] for number in route],
            score=score,
            relatedness=min(steps[pair]["relatedness"] for pair in pairwise(route)),
            steps=[steps[pair] for pair in pairwise(route)],
        )
        for route, score in zip(routes, paths["score"].round_sig_figs(_DIGITS), strict=True)
    ]
