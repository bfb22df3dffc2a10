"""The commands that put documents into a graph, and take them out."""

import json
import shlex
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from litbridge import Graph, LitbridgeError
from litbridge.graph.building import BRIDGES
from ui.cli.inputs import PATHS, Entities, FoundBy, report_skipped
from ui.cli.options import AsJson, Columns, GraphFolder, Workers, column_map
from ui.cli.output import counted, emit, say, write

_MOST_NAMED = 50


def build(
    paths: Annotated[
        list[Path] | None, Argument(metavar="PATH...", help=f"{PATHS} - is standard input.")
    ] = None,
    pubmed: Annotated[
        str | None, Option(metavar="QUERY", help="Fetch what this PubMed search finds.")
    ] = None,
    trials: Annotated[
        str | None, Option(metavar="QUERY", help="Fetch what this ClinicalTrials.gov search finds.")
    ] = None,
    around: Annotated[
        str | None,
        Option(metavar="TERM", help="Fetch a topic's papers, then those of its B terms."),
    ] = None,
    via: Annotated[
        list[str] | None,
        Option(metavar="TERM", help="A B term of your own choice. Repeat it for each."),
    ] = None,
    bridges: Annotated[
        int, Option(metavar="N", min=0, help="How many B terms to pick; 0 only lists them.")
    ] = BRIDGES,
    limit: Annotated[
        int | None,
        Option(
            metavar="N",
            min=0,
            help="The most records to take of each search; 0 for all.  "
            "[default: all, but 2000 of a topic and 500 of a B term]",
        ),
    ] = None,
    yes: Annotated[
        bool, Option("--yes", "-y", help="Accept the B terms, and a huge download, unasked.")
    ] = False,
    update: Annotated[
        bool, Option("--update", help="Run the saved searches again, and report what changed.")
    ] = False,
    refresh: Annotated[
        bool,
        Option("--refresh", help="Extract again what a new model or vocabulary may read anew."),
    ] = False,
    repair: Annotated[
        bool, Option("--repair", help="Extract damaged shards again, or else give them up.")
    ] = False,
    entities: FoundBy = Entities.BOTH,
    columns: Columns = None,
    layer: Annotated[
        str | None, Option(metavar="NAME", help="The documents' layer.  [default: articles]")
    ] = None,
    workers: Workers = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Extract on the Dask cluster at this address.")
    ] = None,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Add documents to the graph, from files, PubMed or ClinicalTrials.gov.

    Only new and revised documents are extracted, so the same command resumes a stopped build.
    """
    if not (paths or update or refresh or repair) and (pubmed, trials, around) == (None,) * 3:
        raise BadParameter(
            "Give a PATH, --pubmed, --trials, --around, --update, --refresh or --repair."
        )
    from ui.cli import build_report
    from ui.cli.dialogue import Terminal

    target = Graph(graph)
    try:
        with closing(Terminal(yes=yes, as_json=as_json)) as terminal:
            built = target.build(
                paths or (),
                pubmed=pubmed,
                trials=trials,
                around=around,
                via=via,
                bridges=bridges,
                limit=limit,
                update=update,
                refresh=refresh,
                repair=repair,
                entities=entities.value,
                columns=column_map(columns),
                layer=layer,
                workers=workers,
                scheduler=scheduler,
                progress=terminal.progress,
                dialogue=terminal,
            )
    except KeyboardInterrupt:
        say("Stopped. The finished documents are in the graph; the same command adds the rest.")
        raise
    for warning in terminal.unsaid(built["searches"]):
        say(warning)
    skipped = built["skipped"]
    for record in skipped[:_MOST_NAMED]:
        report_skipped(**record)
    if len(skipped) > _MOST_NAMED:
        say(f"Skipped {len(skipped) - _MOST_NAMED:,} more; --json names them all.")
    if built["lost"]:
        say(
            f"{counted(built['lost'], 'document')} of damaged shards had to be given up. "
            "Run the commands that built or imported them again; only these will be added."
        )
    if as_json:
        write(json.dumps({**built, "graph": target.status()}))
    else:
        build_report.show(built, target)
        if around and len(built["searches"]) > 1:
            elsewhere = ["--graph", str(graph)] if graph else []
            say(f"Next: litbridge {shlex.join(['discover', around, '--check-pubmed', *elsewhere])}")
    used = ("added", "revised", "refreshed", "unchanged", "removed")
    if skipped and not any(built.get(key) for key in used):
        raise LitbridgeError("No record could be used.")


def remove(
    ids: Annotated[
        list[str], Argument(metavar="ID...", help="Documents' ids, such as PMID:3797213.")
    ],
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Take documents out of the graph, with all their evidence."""
    removed = Graph(graph).remove(ids)
    if missing := sorted(set(ids) - set(removed)):
        problem = f"The graph has no document {', '.join(missing)}. `litbridge search` shows ids."
        if not removed:
            raise LitbridgeError(problem)
        say(problem)
    emit(removed, as_json, lambda _: write(f"{counted(len(removed), 'document')} removed."))
