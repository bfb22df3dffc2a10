"""The command that shows and drops a graph's saved searches."""

from typing import Annotated, Any

from typer import Option

from litbridge import Graph
from ui.cli.options import AsJson, GraphFolder
from ui.cli.output import emit, write


def queries(
    drop: Annotated[
        str | None,
        Option(metavar="SEARCH", help="Stop updating this search. Its documents stay."),
    ] = None,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """List the saved searches that `build --update` runs again."""
    target = Graph(graph)
    if drop is not None:
        target.drop_query(drop)
    emit(target.queries(), as_json, _show)


def _show(searches: list[dict[str, Any]]) -> None:
    from ui.cli.layout import table

    if not searches:
        write("The graph has no saved search.")
        return
    table(
        ("Search", "B term of", "Service", "Limit", "Checked"),
        (
            (s["label"], s["topic"], s["service"], s["limit"] or None, s["checked"])
            for s in searches
        ),
    )
