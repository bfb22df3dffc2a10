"""The command that extracts without a graph."""

import sys
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from litbridge import LitbridgeError
from ui.cli.inputs import PATHS, Entities, FoundBy, report_skipped
from ui.cli.options import Columns, Workers, column_map
from ui.cli.output import counted, say, write


class Format(StrEnum):
    JSONL = "jsonl"
    PUBTATOR = "pubtator"
    BIOC = "bioc"
    BRAT = "brat"
    HTML = "html"


def annotate(
    paths: Annotated[
        list[Path] | None, Argument(metavar="PATH...", help=f"{PATHS}  [default: stdin]")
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
    from loaders.workers.extraction import DEDICATED

    DEDICATED.set()
    if as_json and format is not Format.JSONL:
        raise BadParameter(f"--json cannot go with {format}.", param_hint="--format")
    if not paths and sys.stdin.isatty():
        say("Reading standard input. End it with Ctrl-D.")
    printed = skipped = 0

    def skip(record: Skipped) -> None:
        nonlocal skipped
        skipped += 1
        report_skipped(*record)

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
