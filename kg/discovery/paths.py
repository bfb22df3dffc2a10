"""Closed discovery: the paths from A to C."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import prod

import numpy as np

from kg.discovery.question import Options, Question
from kg.discovery.rankers import rounded
from kg.discovery.results import Direct, Path, Results
from kg.discovery.steps import explain
from kg.discovery.texts import Texts
from kg.discovery.walks import Walker
from kg.errors import LitbridgeError
from kg.workspace import Snapshot

Route = tuple[int, ...]


def paths(snapshot: Snapshot, a: str, c: str, options: Options) -> Results[Path]:
    question = Question(snapshot, [a, c], options)
    first, last = question.ends
    if first == last:
        raise LitbridgeError(f"{a!r} and {c!r} are both {first['name']}. Give two concepts.")
    own, other = (question.knowledge.members(end["id"]) for end in question.ends)
    if np.intersect1d(own, other).size:
        raise LitbridgeError(
            f"{first['name']} and {last['name']} have descendants in common, or one is below the "
            "other. Ask without descendants."
        )
    direct = question.knowledge.direct(own, other)
    if direct["documents"]:
        question.notes.append(f"{first['name']} and {last['name']} are {_linked(direct)}")
    start, goal = map(question.number, question.ends)
    if start is None or goal is None:
        return Results(notes=question.notes)

    walker, literature = question.walker(question.types), question.literature
    found = dict(islice(routes(question, walker, start, goal), question.end))
    if not found:
        return Results(notes=question.notes)
    steps = explain(walker.links, Texts(snapshot), {p for route in found for p in pairwise(route)})
    rows = (
        Path(
            path=[literature.concept(number) for number in route],
            score=score,
            relatedness=min(steps[pair]["relatedness"] for pair in pairwise(route)),
            confidence=round(prod(steps[pair]["confidence"] for pair in pairwise(route)), 4),
            steps=[steps[pair] for pair in pairwise(route)],
            direct=direct,
            mechanism=question.mechanism(walker, route),
        )
        for route, score in found.items()
    )
    return Results(rows, question.notes)


def routes(
    question: Question, walker: Walker, start: int, goal: int
) -> Iterator[tuple[Route, float]]:
    """The paths that have the effect asked for, with their scores, best first."""
    found = walker.between(start, goal)
    for bridges, score in found.select("bridges", rounded("score")).iter_rows():
        route = (start, *bridges, goal)
        if not question.effect or question.mechanism(walker, route):
            yield route, score


def _linked(direct: Direct) -> str:
    counts = {"paper": direct["papers"], "trial": direct["trials"]}
    sources = " and ".join(f"{n:,} {kind}{'s' * (n > 1)}" for kind, n in counts.items() if n)
    since = f", since {direct['first_year']}" if direct["first_year"] else ""
    tested = f" It is tested by {', '.join(direct['tested_by'])}." if direct["tested_by"] else ""
    return f"already linked by {sources}{since}.{tested}"
