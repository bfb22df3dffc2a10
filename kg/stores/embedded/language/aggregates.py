"""The aggregates that need all of a group's values. They are given those that are not null."""

import math
import statistics
from collections.abc import Callable
from typing import Any

from kg.stores.embedded.language.values import NUMBER, type_name


def _numbers(values: list[Any]) -> list[float]:
    for value in values:
        if type(value) not in NUMBER:
            raise TypeError(f"expected a number but got {type_name(value)}")
    return values


def _sum(values: list[Any]) -> float:
    whole = all(type(value) is int for value in _numbers(values))
    return sum(values) if whole else math.fsum(values)


def _deviation(formula: Callable[[list[float]], float]) -> Callable[[list[Any]], float | None]:
    return lambda values: formula(_numbers(values)) if len(values) > 1 else 0.0 if values else None


def _ranked(values: list[Any], share: float) -> list[float]:
    if not 0 <= share <= 1:
        raise ValueError("a percentile must be between 0 and 1")
    return sorted(_numbers(values))


def _percentile_disc(values: list[Any], share: float = 0) -> float | None:
    return _ranked(values, share)[max(math.ceil(share * len(values)) - 1, 0)] if values else None


def _percentile_cont(values: list[Any], share: float = 0) -> float | None:
    if not values:
        return None
    ranked, place = _ranked(values, share), share * (len(values) - 1)
    below, above = math.floor(place), math.ceil(place)
    if below == above:
        return ranked[below]
    return ranked[below] * (above - place) + ranked[above] * (place - below)


AGGREGATES: dict[str, Callable[..., Any]] = {
    "collect": list,
    "sum": _sum,
    "avg": lambda values: statistics.fmean(_numbers(values)) if values else None,
    "stdev": _deviation(statistics.stdev),
    "stdevp": _deviation(statistics.pstdev),
    "percentiledisc": _percentile_disc,
    "percentilecont": _percentile_cont,
}
