"""The commands that bring a graph to another program: the explorer, or Neo4j."""

from typing import Annotated

from typer import Option

from litbridge import Graph
from ui.cli.options import AsJson, GraphFolder, Neo4j
from ui.cli.output import emit


def explore(
    port: Annotated[int, Option(metavar="N", min=1, max=65535, help="The port.")] = 8501,
    neo4j: Neo4j = None,
    graph: GraphFolder = None,
) -> None:
    """Serve the explorer on 127.0.0.1."""
    from ui.explorer import serve

    serve(Graph(graph).path, port, neo4j)


def sync(
    neo4j: Neo4j = None,
    replace: Annotated[
        bool, Option("--replace", help="Take over a database that another graph filled.")
    ] = False,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Bring a Neo4j database up to date with the graph."""
    from ui.cli import views
    from ui.cli.progress import progress_bar

    with progress_bar() as show:
        counts = Graph(graph).sync(
            neo4j, replace=replace, progress=lambda done, total: show("syncing", done, total)
        )
    emit(counts, as_json, views.facts)
