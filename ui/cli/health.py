"""The command that counts what a graph holds, and checks its files."""

import json
from typing import Annotated

from typer import Option

from litbridge import Graph, LitbridgeError
from ui.cli.options import AsJson, GraphFolder
from ui.cli.output import counted, emit, plain, say, write


def status(
    check: Annotated[
        bool, Option("--check", help="Also read every shard through, and name any damaged one.")
    ] = False,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Count what the graph holds."""
    from ui.cli import views

    target = Graph(graph)
    if check:
        _check(target, as_json)
    emit(target.status(), as_json, views.status)


def _check(graph: Graph, as_json: bool) -> None:
    if not (damage := graph.check()):
        say("Every shard is sound.")
        return
    if as_json:
        write(json.dumps({"damaged": damage}))
    else:
        for each in damage:
            write(plain(f"{each['file']} is {each['problem']}."))
    shards = {each["shard"]: each for each in damage}
    lost = sum(each["documents"] for each in shards.values() if not each["recoverable"])
    outcome = f"gives up {counted(lost, 'document')}" if lost else "loses nothing"
    raise LitbridgeError(
        f"The graph has {counted(len(shards), 'damaged shard')}: {', '.join(shards)}. "
        f"Restore the files, or run `litbridge build --repair`, which {outcome}."
    )
