"""Each call of `Graph` that only reads, once loaded: the slowest of its subjects, hubs included."""

from collections.abc import Callable, Iterator
from pathlib import Path

from bench.commands import CYPHER
from bench.costs import call, median
from bench.figures import Figure, rounded
from bench.subjects import Subject, subjects
from litbridge import Graph

Call = Callable[[Graph, Subject], object]


def _cypher(query: str) -> Call:
    return lambda graph, s: graph.cypher(query, {"id": s.id})


CALLS: dict[str, Call] = {
    "discover A": lambda graph, s: graph.discover(s.id),
    "discover A C": lambda graph, s: graph.discover(s.id, s.partner),
    "discover A C, hops=3": lambda graph, s: graph.discover(s.id, s.partner, hops=3),
    "discover_from": lambda graph, s: graph.discover_from([s.partner, s.edge[2]], s.id),
    "status": lambda graph, s: graph.status(),
    "overview": lambda graph, s: graph.overview(),
    "commonest": lambda graph, s: graph.commonest(),
    "resolve": lambda graph, s: graph.resolve(s.name),
    "suggest": lambda graph, s: graph.suggest(s.name[:-1]),
    "lookup": lambda graph, s: graph.lookup(s.name),
    "search": lambda graph, s: graph.search(s.name),
    "document": lambda graph, s: graph.document(s.document),
    "citations": lambda graph, s: graph.citations([s.document]),
    "spellings": lambda graph, s: graph.spellings([s.id], [s.document]),
    "neighbours": lambda graph, s: graph.neighbours(s.id),
    "neighbourhood": lambda graph, s: graph.neighbourhood(s.id),
    "layers": lambda graph, s: graph.layers(s.id),
    "edge": lambda graph, s: graph.edge(*s.edge),
    "to_networkx, around": lambda graph, s: graph.to_networkx(around=s.id),
    **{f"cypher: {name}": _cypher(query) for name, query in CYPHER.items()},
}
TARGETS = {"discover A": 0.2, "discover A C": 0.2, "discover A C, hops=3": 2}


def measure(folder: Path) -> Iterator[Figure]:
    """The rarest subject does the loading, so that no answer that counts is a remembered one."""
    graph, (*asked, rarest) = Graph(folder), subjects(folder)
    for name, function in CALLS.items():
        first = call(function, graph, rarest)
        costs = [call(function, graph, subject) for subject in asked]
        slowest = max(costs, key=lambda cost: (cost.failure, cost.seconds))
        beside = f"median {rounded(median(costs).seconds)} s; first {rounded(first.seconds)} s"
        yield slowest.figure(name, beside, TARGETS.get(name))
