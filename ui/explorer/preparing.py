"""What the next click may need is made in the background. No page waits for it."""

from functools import cache, partial
from pathlib import Path

import litbridge
from litbridge import Graph
from ui.explorer.jobs import Job

# These do little but read the tables that the worked queries need. Each group is one job, so that
# little is left to compete with the next click, and yet the largest tables are not built at once.
TOUCHING = (
    (
        "MATCH (c:Concept) RETURN c LIMIT 1",
        "MATCH (:Document)<-[:STATED_IN]-(k:Claim) RETURN k.cue LIMIT 1",
    ),
    (
        "MATCH (e:Event)-[:ARGUMENT]->() RETURN e.type LIMIT 1",
        "MATCH ()-[r:BROADER]->() RETURN r LIMIT 1",
        "MATCH ()-[r]->() WHERE r.support > 0 RETURN r.documents LIMIT 1",
    ),
)

_indexing: Job | None = None
_indexed = _tabulated = ""  # versions


def first_page(folder: Path) -> None:
    """While the server starts, and the browser loads its scripts."""
    # Here, since threads that import one package by different modules can fail each other.
    import kg.ask  # noqa: F401

    graph = Graph(folder)
    Job(lambda: (graph.overview(), graph.commonest()))


def indexes(graph: Graph) -> None:
    """One graph at a time. A failure is left for the page that meets it to explain."""
    global _indexing
    if not (_indexing and _indexing.is_alive()) and graph.version() != _indexed:
        _indexing = Job(lambda: _keep_up(graph))


@cache
def extractor(folder: Path | None) -> None:
    Job(lambda: litbridge.annotate("Aspirin", workers=1, graph=folder))


def tables(graph: Graph) -> None:
    """Each of Cypher's tables is built when a query first reads it."""
    global _tabulated
    if (version := graph.version()) != _tabulated:
        _tabulated = version
        for queries in TOUCHING:
            Job(partial(list, map(graph.cypher, queries)))


def _keep_up(graph: Graph) -> None:
    """Ask each kind of question once, and again if a correction was made meanwhile."""
    global _indexed
    while (version := graph.version()) != _indexed:
        is_first, _indexed = not _indexed, version
        for concept in graph.commonest(top=1):
            graph.suggest(concept["name"], top=1)
            hits = graph.search(concept["name"])
            graph.discover(concept["id"], top=1)
            if is_first:  # This loads what a ranking from ticked documents needs.
                graph.discover(concept["id"], documents=[hit["id"] for hit in hits], top=1)
