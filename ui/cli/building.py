"""The commands that read documents, and the one that takes them out again."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from litbridge import Graph, LitbridgeError
from ui.cli.options import AsJson, GraphFolder, Workers
from ui.cli.output import counted, emit, plain, say, write

_MOST_NAMED = 50
_PATHS = "Files or folders: PubMed exports, RIS, BibTeX, CSV, JATS, trials, JSON Lines or text."


class Format(StrEnum):
    JSONL = "jsonl"
    PUBTATOR = "pubtator"
    BIOC = "bioc"
    BRAT = "brat"
    HTML = "html"


def build(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help=f"{_PATHS} - is standard input.")
    ],
    layer: Annotated[
        str | None, Option(metavar="NAME", help="The documents' layer.  [default: articles]")
    ] = None,
    workers: Workers = None,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Add documents to the graph.

    Only new and revised documents are extracted, so the same command resumes a stopped build.
    """
    from ui.cli.progress import progress_bar

    target = Graph(graph)
    try:
        with progress_bar() as show:
            summary = target.build(paths, layer=layer, workers=workers, progress=lambda p: show(*p))
    except KeyboardInterrupt:
        say("Stopped. The finished documents are in the graph; the same command adds the rest.")
        raise
    skipped = summary["skipped"]
    for record in skipped[:_MOST_NAMED]:
        _report(**record)
    if len(skipped) > _MOST_NAMED:
        say(f"Skipped {len(skipped) - _MOST_NAMED:,} more; --json names them all.")
    status = target.status()
    if as_json:
        write(json.dumps({**summary, "graph": status}))
    else:
        others = {key: summary[key] for key in ("revised", "unchanged", "removed", "superseded")}
        rest = [f"{n:,} {key}" for key, n in (others | {"skipped": len(skipped)}).items() if n]
        write(", ".join([f"{counted(summary['added'], 'document')} added", *rest]) + ".")
        held = [
            counted(status[key], key[:-1]) for key in ("documents", "concepts", "claims", "events")
        ]
        write(plain(f"{target.path} holds {', '.join(held[:-1])} and {held[-1]}."))
    if skipped and not any(summary[key] for key in ("added", "revised", "unchanged", "removed")):
        raise LitbridgeError("No record could be used.")


def annotate(
    paths: Annotated[
        list[Path] | None, Argument(metavar="PATH...", help=f"{_PATHS}  [default: stdin]")
    ] = None,
    given_entities: Annotated[
        bool, Option("--given-entities", help="Use each record's own `entities`.")
    ] = False,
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
        paths or [Path("-")], skip, given_entities=given_entities, workers=workers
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
