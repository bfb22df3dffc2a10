"""The search for paths. It is exact through one bridge, and bounded through more.

A table of walks has a row for each: the `trail` of bridges that it passed, the `previous` concept,
its `end`, the `strength` of its steps, and the `discount` that its trail has cost it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from kg.discovery.literature import Integers, Literature
from kg.discovery.rankers import Ranker

_BEAM = 200  # walks that are taken a step further
_WAYS_IN = 5  # longer walks that are kept for each end
_LONG_PATHS = 500  # paths that are kept of each length above one bridge
_DETOUR = 0.5  # what each bridge after the first leaves of a score


@dataclass(frozen=True)
class Walker:
    literature: Literature
    ranker: Ranker

    def outwards(self, start: int, targets: Integers, hops: int) -> pl.DataFrame:
        """The `score` and `bridges` of paths to each `target`, one for each last bridge."""
        unseen = np.setdiff1d(np.arange(self.literature.concepts.height), [start])
        rings = [self._first(start, unseen)]
        for _ in range(hops - 1):
            unseen = np.setdiff1d(unseen, rings[-1]["end"])
            rings.append(self._further(rings[-1], unseen, ways_in=1))
        walks = pl.concat(rings).sort("end")
        return (
            walks.lazy()
            .with_columns(bridges=pl.concat_list("trail", "end"), weight=self._passing)
            .join(
                self._steps(walks["end"].to_numpy(), targets).lazy(),
                on="end",
                maintain_order="left",
            )
            .filter(pl.col("next") != pl.col("previous"))
            .select(
                "bridges",
                target="next",
                score=self.ranker.chain(pl.col("strength"), pl.col("step")) * pl.col("weight"),
            )
            .collect()
        )

    def between(self, start: int, goal: int, bridges: Integers, hops: int) -> pl.DataFrame:
        """The `score` and `bridges` of paths, best first. Walks from both ends meet halfway."""
        bridges = np.setdiff1d(bridges, [start, goal])
        ahead, behind = self._first(start, bridges), self._first(goal, bridges)
        found = [self._meet(ahead, behind)]
        if hops > 1:
            ahead = self._further(ahead, bridges, _WAYS_IN)
            found.append(self._meet(ahead, behind, _LONG_PATHS))
        if hops > 2:
            behind = self._further(behind, bridges, _WAYS_IN)
            found.append(self._meet(ahead, behind, _LONG_PATHS))
        paths = pl.concat(found).sort("score", descending=True, maintain_order=True)
        # What a document says outright comes before whatever can be inferred.
        direct = self._first(start, np.array([goal])).select(
            bridges="trail", score=pl.col("strength") + next(iter(paths["score"]), 0)
        )
        return pl.concat([direct, paths])

    @cached_property
    def _passing(self) -> pl.Expr:
        """A walk's discount once its end has become a bridge too."""
        weights = pl.Series(self.ranker.bridge(self.literature), dtype=pl.Float64)
        return pl.col("discount") * pl.lit(weights).gather(pl.col("end"))

    def _steps(self, sources: Integers, targets: Integers) -> pl.DataFrame:
        pairs = self.literature.pairs(sources, targets)
        return pl.DataFrame(
            [pairs.source, pairs.target, self.ranker.step(self.literature, pairs)],
            {"end": pl.Int32, "next": pl.Int32, "step": pl.Float64},
            orient="col",
        )

    def _first(self, start: int, targets: Integers) -> pl.DataFrame:
        return self._steps(np.array([start]), targets).select(
            trail=pl.lit([], pl.List(pl.Int32)),
            previous="end",
            end="next",
            strength="step",
            discount=pl.lit(1.0),
        )

    def _further(self, walks: pl.DataFrame, targets: Integers, ways_in: int) -> pl.DataFrame:
        best = (
            walks.with_columns(discount=self._passing * _DETOUR)
            .sort(-pl.col("strength") * pl.col("discount"), "end")
            .head(_BEAM)
        )
        longer = (
            best.drop("trail")
            .join(self._steps(best["end"].to_numpy(), targets), on="end", maintain_order="left")
            .with_columns(strength=self.ranker.chain(pl.col("strength"), pl.col("step")))
            .filter(
                (-pl.col("strength") * pl.col("discount")).rank("ordinal").over("next") <= ways_in
            )
        )
        return longer.join(best.select("end", "trail"), on="end").select(
            trail=pl.concat_list("trail", "end"),
            previous="end",
            end="next",
            strength="strength",
            discount="discount",
        )

    def _meet(
        self, ahead: pl.DataFrame, behind: pl.DataFrame, most: int | None = None
    ) -> pl.DataFrame:
        """Join walks of one or two steps that end at the same concept and share no other."""
        strength = self.ranker.chain(pl.col("strength"), pl.col("strength_right"))
        return (
            ahead.lazy()
            .join(behind.lazy(), on="end")
            .filter(pl.col("previous") != pl.col("previous_right"))
            .with_columns(score=strength * self._passing * pl.col("discount_right"))
            .sort(-pl.col("score"), "previous", "end", "previous_right")
            .slice(0, most)
            .select(bridges=pl.concat_list("trail", "end", "trail_right"), score="score")
            .collect()
        )
