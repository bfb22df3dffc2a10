"""A list of starts against one goal: which of them reach it, and through what they do so."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice

import numpy as np

from kg.ask import terms
from kg.ask.results import Concept
from kg.discovery.arrays import flags
from kg.discovery.hypotheses import BRIDGES
from kg.discovery.literature import Literature
from kg.discovery.paths import Route, routes
from kg.discovery.question import Options, Question
from kg.discovery.results import Screen, SharedBridge, Start
from kg.discovery.walks import Walker
from kg.errors import LitbridgeError
from kg.workspace import Snapshot

_STATUSES = ("direct", "bridged", "no path", "not in this graph")


def screen(snapshot: Snapshot, names: Iterable[str], c: str, options: Options) -> Screen:
    names = list(dict.fromkeys(names))
    if not names:
        raise LitbridgeError("The list of starts is empty. Give a name, synonym or CURIE a line.")
    question = Question(snapshot, [c], options)
    literature, (target,) = question.literature, question.ends
    walker, goal = question.walker(question.types), question.number(target)
    rows: list[Start] = []
    reaching: dict[int, set[int]] = {}
    for name in names:
        try:
            concept = terms.resolve(snapshot, name, before=options.before)
        except LitbridgeError as error:
            rows.append(_unknown(name, str(error)))
            continue
        start, found = literature.number(concept["id"]), {}
        if start is not None and goal is not None and start != goal:
            found = dict(routes(question, walker, start, goal))
            reaching[start] = {route[1] for route in found if len(route) == 3}
        rows.append(_row(question, walker, name, concept, found))
    rows.sort(key=lambda row: (_STATUSES.index(row["status"]), -(row["score"] or 0)))
    shared = _shared(literature, reaching)[: question.end]
    return Screen(target=target, starts=rows, shared=shared, notes=question.notes)


def _unknown(name: str, note: str) -> Start:
    return Start(
        name=name,
        concept=None,
        status="not in this graph",
        note=note,
        score=None,
        bridges=[],
        direct=None,
        mechanism=None,
    )


def _row(
    question: Question, walker: Walker, name: str, concept: Concept, found: dict[Route, float]
) -> Start:
    knowledge = question.knowledge
    members = knowledge.members(concept["id"])
    if not len(members):
        return _unknown(name, f"None of the documents in use mentions {concept['name']}.")
    direct = knowledge.direct(members, knowledge.members(question.ends[0]["id"]))
    bridges = list(dict.fromkeys(chain.from_iterable(route[1:-1] for route in found)))
    return Start(
        name=name,
        concept=concept,
        status="direct" if direct["documents"] else "bridged" if found else "no path",
        note=None,
        score=float(f"{sum(found.values()):.6g}") if found else None,
        bridges=[question.literature.concept(bridge) for bridge in bridges[:BRIDGES]],
        direct=direct,
        mechanism=question.conclusion(walker, islice(found, BRIDGES)),
    )


def _shared(literature: Literature, reaching: dict[int, set[int]]) -> list[SharedBridge]:
    """The bridges of several starts, the least likely by chance first.

    By chance, each document of a start has a bridge as often as those that name any concept of the
    starts' types do. So a hub is expected to be shared, above all by well-studied starts.
    """
    from scipy import stats

    sharing = defaultdict(list)
    for start, bridges in reaching.items():
        for bridge in bridges:
            sharing[bridge].append(start)
    if not sharing:
        return []
    tested, starts = np.array(sorted(sharing)), np.array(list(reaching))
    alike = literature.holds @ literature.of_type(tuple(literature.concepts["type"][starts])) > 0
    rate = (literature.held_by[tested] @ alike) / alike.sum()
    expected = (1 - (1 - rate[:, None]) ** literature.frequency[starts]).sum(axis=1)
    # One paper that lists many of the starts is one observation.
    documents = literature.held_by[tested] @ (literature.holds @ flags(literature.size, starts) > 0)
    observed = np.minimum([len(sharing[bridge]) for bridge in tested], documents)
    p = stats.binom.sf(observed - 1, len(starts), expected / len(starts))
    q = stats.false_discovery_control(p)
    return [
        SharedBridge(
            concept=literature.concept(tested[i]),
            starts=[literature.concept(start) for start in sharing[tested[i]]],
            expected=round(float(expected[i]), 2),
            p=float(f"{p[i]:.3g}"),
            q=float(f"{q[i]:.3g}"),
        )
        for i in np.argsort(p, kind="stable")
        if len(sharing[tested[i]]) > 1
    ]
