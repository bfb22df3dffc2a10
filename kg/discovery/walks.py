"""The search for paths. It is exact through one bridge, and best-first and bounded through more.

A table of walks has a row for each: the `trail` of bridges that it passed, the `previous` concept,
its `end`, the `strength` of its steps, and the `discount` that its trail has cost it.
"""

from functools import lru_cache, partial

import numpy as np
import polars as pl

from kg.discovery.arrays import Flags, Integers, flags, greatest
from kg.discovery.links import Links
from kg.discovery.literature import Pairs
from kg.discovery.rankers import Ranker

_BEAM = 200  # walks that are taken a step further
_READ = 100_000  # documents that are read to do so, which a few hubs would use up
_STEPS = 100_000  # further steps that are weighed
_WAYS_IN = 5  # longer walks that are kept for each end
_LONG_PATHS = 500  # paths that are kept of each length above one bridge
_DETOUR = 0.5  # what each bridge after the first leaves of a score


class Walker:
    """Paths have up to `hops` of the `bridges`."""

    def __init__(self, links: Links, ranker: Ranker, bridges: Flags, hops: int) -> None:
        self.links, self._ranker, self.bridges, self._hops = links, ranker, bridges, hops
        self._size = links.literature.size
        weights = pl.Series(ranker.bridge(links.literature), dtype=pl.Float64)
        # A walk's discount once its end has become a bridge too.
        self._passing = pl.col("discount") * pl.lit(weights).gather(pl.col("end"))
        # A list of starts asks for the same goal again and again.
        self._first_steps = lru_cache(2)(partial(_steps_from, links, ranker))

    def outwards(self, start: int) -> pl.DataFrame:
        """The best walk from the start to each concept that can be a path's last bridge."""
        rings = [self._first(start, self.bridges)]
        unseen = self.bridges & ~flags(self._size, [start])
        for _ in range(self._hops - 1):
            unseen &= ~flags(self._size, rings[-1]["end"])
            rings.append(self._further(rings[-1], unseen, ways_in=1))
        return pl.concat(rings).with_columns(weight=self._passing)

    def arriving(self, walks: pl.DataFrame, targets: Integers) -> pl.DataFrame:
        """The `score` and `bridges` of the paths from walks to each `target`, best first."""
        last = _steps(
            self.links, self._ranker, self.links.pairs(targets, flags(self._size, walks["end"]))
        )
        return (
            last.lazy()
            .select("step", target="end", end="next")
            .join(walks.lazy(), on="end")
            .with_columns(bridges=pl.concat_list("trail", "end"))
            .filter(pl.col("target") != pl.col("previous"))
            .filter(pl.col("target") != pl.col("bridges").list.first())
            .with_columns(
                score=self._ranker.chain(pl.col("strength"), pl.col("step")) * pl.col("weight")
            )
            .sort("target", -pl.col("score"), "end")
            .select("target", "bridges", "score")
            .collect()
        )

    def between(self, start: int, goal: int) -> pl.DataFrame:
        """The `score` and `bridges` of paths, best first. Walks from both ends meet halfway."""
        bridges = self.bridges & ~flags(self._size, [start, goal])
        behind, ahead = self._first(goal, bridges), self._first(start, bridges)
        found = [self._meet(ahead, behind, None if self._hops else 0)]
        if self._hops > 1:
            ahead = self._further(ahead, bridges, _WAYS_IN)
            found.append(self._meet(ahead, behind, _LONG_PATHS))
        if self._hops > 2:
            behind = self._further(behind, bridges, _WAYS_IN)
            found.append(self._meet(ahead, behind, _LONG_PATHS))
        paths = pl.concat(found).sort("score", descending=True, maintain_order=True)
        # What a document says outright comes before whatever can be inferred.
        direct = self._first(start, flags(self._size, [goal])).select(
            bridges="trail", score=pl.col("strength") + next(iter(paths["score"]), 0)
        )
        return pl.concat([direct, paths])

    def _first(self, start: int, targets: Flags) -> pl.DataFrame:
        steps = self._first_steps(start)
        return steps.filter(targets[steps["next"].to_numpy()]).select(
            trail=pl.lit([], pl.List(pl.Int32)),
            previous="end",
            end="next",
            strength="step",
            discount=pl.lit(1.0),
        )

    def _further(self, walks: pl.DataFrame, targets: Flags, ways_in: int) -> pl.DataFrame:
        counts = self.links.literature.frequency
        cost = pl.lit(pl.Series(counts)).gather(pl.col("end"))
        best = (
            walks.with_columns(discount=self._passing * _DETOUR)
            .sort(-pl.col("strength") * pl.col("discount"), "end")
            .head(_BEAM)
            .filter(cost.cum_sum() - cost < _READ)
        )
        pairs = self.links.pairs(best["end"].to_numpy(), targets)
        overlap = pairs.shared**2 / counts[pairs.source] / counts[pairs.target]
        steps = _steps(self.links, self._ranker, pairs.at(np.sort(greatest(overlap, _STEPS))))
        longer = (
            best.drop("trail")
            .join(steps, on="end", maintain_order="right")
            .with_columns(strength=self._ranker.chain(pl.col("strength"), pl.col("step")))
            .sort("next", -pl.col("strength") * pl.col("discount"), "end")
            .filter(pl.col("next").ne_missing(pl.col("next").shift(ways_in)))
        )
        return longer.join(best.select("end", "trail"), on="end", maintain_order="left").select(
            trail=pl.concat_list("trail", "end"),
            previous="end",
            end="next",
            strength="strength",
            discount="discount",
        )

    def _meet(self, ahead: pl.DataFrame, behind: pl.DataFrame, most: int | None) -> pl.DataFrame:
        """Join walks of one or two steps that end at the same concept and share no other."""
        strength = self._ranker.chain(pl.col("strength"), pl.col("strength_right"))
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


def _steps(links: Links, ranker: Ranker, pairs: Pairs) -> pl.DataFrame:
    return pl.DataFrame(
        [pairs.source, pairs.target, ranker.step(links, pairs)],
        {"end": pl.Int32, "next": pl.Int32, "step": pl.Float64},
        orient="col",
    )


def _steps_from(links: Links, ranker: Ranker, start: int) -> pl.DataFrame:
    anywhere = np.ones(links.literature.size, bool)
    return _steps(links, ranker, links.pairs(np.array([start]), anywhere))
