"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

GraphFolder = Annotated[
    Path | None,
    Option(
        "--graph",
        metavar="DIR",
        help="The graph's folder.  [default: LITBRIDGE_GRAPH, or litbridge-graph]",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Top = Annotated[int, Option(metavar="N", min=0, help="How many results; 0 for all.")]
Before = Annotated[
    int | None,
    Option(metavar="YEAR", min=0, max=9999, help="Use only documents from earlier years."),
]
InLayer = Annotated[str | None, Option(metavar="NAME", help="Use only this layer's documents.")]
Workers = Annotated[
    int | None, Option(metavar="N", min=1, help="The most processes to use.  [default: all cores]")
]
Neo4j = Annotated[
    str | None,
    Option(
        "--neo4j",
        metavar="URI",
        help="A Neo4j server, with its password in NEO4J_PASSWORD.  [default: NEO4J_URI]",
    ),
]
Corpora = Annotated[Path, Argument(metavar="DATA", help="The folder of annotated corpora.")]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="FIELD=NAME",
        help="The column of a table, or key of JSON, that holds a field: title, abstract, text, "
        "id, pmid, doi, year or journal. Repeat it for each.",
    ),
]


def column_map(values: list[str] | None) -> dict[str, str]:
    columns = {}
    for value in values or ():
        field, _, name = value.partition("=")
        if not name.strip():
            raise BadParameter(
                f"{value!r} is not FIELD=NAME, as in title=Headline.", param_hint="--column"
            )
        columns[field] = name
    return columns
