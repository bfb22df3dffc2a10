"""The commands that ask a graph something."""

import json
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from litbridge import Graph
from ui.cli.options import AsJson, Before, GraphFolder, InLayer, Neo4j, Top
from ui.cli.output import emit
from ui.cli.waiting import waiting


def search(
    text: Annotated[str, Argument(metavar="TEXT", help="Words, and names of concepts.")],
    layer: InLayer = None,
    before: Before = None,
    top: Top = 20,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Find documents by words and concepts."""
    from ui.cli import views

    with waiting():
        hits = Graph(graph).search(text, top=top, before=before, layer=layer)
    emit(hits, as_json, views.hits)


def neighbours(
    term: Annotated[str, Argument(metavar="TERM", help="A name, synonym or CURIE.")],
    predicate: Annotated[
        str | None, Option(metavar="P", help="Only this predicate and its narrower ones.")
    ] = None,
    type: Annotated[
        str | None, Option(metavar="T", help="Only neighbours of this type, such as gene.")
    ] = None,
    layer: InLayer = None,
    before: Before = None,
    top: Top = 20,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Show what is stated about a concept, with the sentences."""
    from ui.cli import views

    with waiting():
        edges = Graph(graph).neighbours(
            term, predicate=predicate, type=type, layer=layer, before=before, top=top
        )
    emit(edges, as_json, views.edges)


def cypher(
    query: Annotated[str, Argument(metavar="QUERY", help="A query that only reads.")],
    param: Annotated[
        list[str] | None,
        Option(metavar="K=V", help="The value of $K: JSON if it parses, or else a string."),
    ] = None,
    neo4j: Neo4j = None,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Run read-only Cypher, with no server or on Neo4j."""
    from kg.stores.results import strict
    from ui.cli import views

    params = dict(map(_parameter, param or ()))
    with waiting():
        rows = Graph(graph).cypher(query, params, neo4j=neo4j)
    emit(strict(rows), as_json, views.rows)


def _parameter(assignment: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not name or not equals:
        raise BadParameter(f"{assignment!r} is not K=V.", param_hint="--param")
    try:
        return name, json.loads(value, parse_constant=str)
    except ValueError:
        return name, value
