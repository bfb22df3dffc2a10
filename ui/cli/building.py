"""The commands that read documents, and the one that takes them out again."""

import json
import shlex
import sys
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from litbridge import Graph, LitbridgeError
from litbridge.graph.building import BRIDGES
from ui.cli.options import AsJson, Columns, GraphFolder, Workers, column_map
from ui.cli.output import counted, emit, say, write

_MOST_NAMED = 50
_PATHS = "Files or folders: PubMed exports, RIS, BibTeX, tables, PDF, trials, JSON Lines or text."


class Format(StrEnum):
    JSONL = "jsonl"
    PUBTATOR = "pubtator"
    BIOC = "bioc"
    BRAT = "brat"
    HTML = "html"


class Entities(StrEnum):
    DICTIONARY = "dictionary"
    MODEL = "model"
    BOTH = "both"


FoundBy = Annotated[Entities, Option("--entities", help="What finds the names in a text.")]


def build(
    paths: Annotated[
        list[Path] | None, Argument(metavar="PATH...", help=f"{_PATHS} - is standard input.")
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
    entities: FoundBy = Entities.BOTH,
    columns: Columns = None,
    layer: Annotated[
        str | None, Option(metavar="NAME", help="The documents' layer.  [default: articles]")
    ] = None,
    workers: Workers = None,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Add documents to the graph, from files, PubMed or ClinicalTrials.gov.

    Only new and revised documents are extracted, so the same command resumes a stopped build.
    """
    if not paths and (pubmed, trials, around) == (None, None, None) and not (update or refresh):
        raise BadParameter("Give a PATH, --pubmed, --trials, --around, --update or --refresh.")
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
                entities=entities.value,
                columns=column_map(columns),
                layer=layer,
                workers=workers,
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
        _report(**record)
    if len(skipped) > _MOST_NAMED:
        say(f"Skipped {len(skipped) - _MOST_NAMED:,} more; --json names them all.")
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


def annotate(
    paths: Annotated[
        list[Path] | None, Argument(metavar="PATH...", help=f"{_PATHS}  [default: stdin]")
    ] = None,
    given_entities: Annotated[
        bool, Option("--given-entities", help="Use each record's own `entities`.")
    ] = False,
    entities: FoundBy = Entities.BOTH,
    graph: Annotated[
        Path | None, Option(metavar="DIR", help="Also use the vocabularies added to this graph.")
    ] = None,
    columns: Columns = None,
    format: Annotated[Format, Option(help="What to print.")] = Format.JSONL,
    workers: Workers = None,
    as_json: Annotated[bool, Option("--json", help="The same as --format jsonl.")] = False,
) -> None:
    """Extract entities, relations and events, without a graph."""
    from litbridge.annotation import Json, annotate_files
    from litbridge.formats import WRITERS
    from loaders.records import Skipped

    if as_json and format is not Format.JSONL:
        raise BadParameter(f"--json cannot go with {format}.", param_hint="--format")
    if not paths and sys.stdin.isatty():
        say("Reading standard input. End it with Ctrl-D.")
    printed = skipped = 0

    def skip(record: Skipped) -> None:
        nonlocal skipped
        skipped += 1
        _report(*record)

    annotations = annotate_files(
        paths or [Path("-")],
        skip,
        given_entities=given_entities,
        entities=entities.value,
        graph=graph,
        columns=column_map(columns),
        workers=workers,
    )

    def counting(first: Json) -> Iterator[Json]:
        nonlocal printed
        for annotation in chain([first], annotations):
            yield annotation
            printed += 1

    with closing(annotations):
        # A format's opening lines wait for a document, so that unusable input prints nothing.
        if first := next(annotations, None):
            for piece in WRITERS[format](counting(first)):
                write(piece)
        elif skipped:
            raise LitbridgeError("No record could be used.")
    if skipped:
        say(f"{counted(printed, 'document')} annotated, {skipped:,} skipped.")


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


def _report(source: str, reason: str) -> None:
    say(f"Skipped {source}: it {reason}.")
