"""The commands that read other tools' graphs, and write files for other tools."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from litbridge import Graph
from ui.cli.options import AsJson, GraphFolder
from ui.cli.output import counted, emit, plain, say, write

_FORMATS = "kgx, neo4j, graphml, semmeddb, bioc, pubtator or brat."


def import_claims(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files or folders.")],
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Add the claims of SemMedDB, SemRep or PubTator3.

    For sentences and years, give SemMedDB's SENTENCE and CITATIONS together with its PREDICATION.
    """
    from ui.cli.progress import progress_bar

    with progress_bar() as show:
        summary = Graph(graph).import_claims(paths, progress=lambda stage, n: show(stage, n, None))
    for skipped in summary["skipped"]:
        more = f", and {skipped['count'] - 1:,} more like it" if skipped["count"] > 1 else ""
        say(f"Skipped {skipped['source']}: it {skipped['reason']}{more}.")
    report = (
        f"Read {counted(summary['claims'], 'claim')} of {counted(summary['documents'], 'paper')} "
        f"from {' and '.join(summary['sources'])}: {summary['added']:,} new."
    )
    emit(summary, as_json, lambda _: write(report))


def export(
    format: Annotated[str, Argument(metavar="FORMAT", help=_FORMATS)],
    out: Annotated[
        Path, Argument(metavar="OUT", help="The file to write; for kgx, neo4j and brat, a folder.")
    ],
    around: Annotated[
        str | None, Option(metavar="TERM", help="Only what is stated about this concept.")
    ] = None,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Write the graph for another tool.

    A file that is already at OUT is replaced. brat needs a new or empty folder.
    """
    summary = Graph(graph).export(format, out, around=around)
    if left_out := summary.get("left_out"):
        say(f"Left out {counted(left_out, 'imported claim')}: brat needs a place in the text.")
    emit(summary, as_json, lambda _: write(plain(f"Wrote {_held(summary)} to {out}.")))
    if format.lower() == "neo4j":
        say("Load it from that folder: neo4j-admin database import full neo4j @import.args")


def _held(summary: Mapping[str, Any]) -> str:
    counts = (
        counted(n, key[:-1]) for key, n in summary.items() if key not in ("files", "left_out")
    )
    return " and ".join(counts)
