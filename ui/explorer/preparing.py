"""What the next click may need is made in the background. No page waits for it."""

from functools import cache
from pathlib import Path

import litbridge
from litbridge import Graph
from ui.explorer.jobs import Job

_indexing: tuple[str, Job] | None = None


def first_page(folder: Path) -> None:
    """While the server starts, and the browser loads its scripts."""
    # Here, since threads that import one package by different modules can fail each other.
    import kg.ask  # noqa: F401

    graph = Graph(folder)
    Job(lambda: (graph.overview(), graph.commonest()))


def indexes(graph: Graph) -> None:
    """One version at a time. A failure is left for the page that meets it to explain."""
    global _indexing
    version = graph.version()
    if not _indexing or not (_indexing[0] == version or _indexing[1].is_alive()):
        _indexing = version, Job(lambda: _ask(graph))


@cache
def extractor(folder: Path | None) -> None:
    Job(lambda: litbridge.annotate("Aspirin", workers=1, graph=folder))


def _ask(graph: Graph) -> None:
    for concept in graph.commonest(top=1):
        graph.suggest(concept["name"], top=1)
        graph.search(concept["name"], top=1)
        graph.discover(concept["id"], top=1)
