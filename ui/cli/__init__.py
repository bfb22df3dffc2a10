"""The `litbridge` command. Its modules import little until a command runs, so help is instant."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from litbridge import LitbridgeError
from ui.cli import (
    annotating,
    asking,
    building,
    demo,
    discovering,
    evaluating,
    exchanging,
    health,
    queries,
    serving,
    training,
    vocab,
)
from ui.cli.output import say, write

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    demo.demo,
    building.build,
    annotating.annotate,
    asking.search,
    asking.neighbours,
    discovering.discover,
    asking.cypher,
    serving.explore,
    serving.sync,
    exchanging.export,
    health.status,
    building.remove,
    queries.queries,
    training.train,
    evaluating.train_ranker,
):
    app.command()(command)
app.command("import")(exchanging.import_claims)
app.add_typer(evaluating.evaluate, name="evaluate")
app.add_typer(vocab.vocab, name="vocab")


@app.callback(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
def litbridge(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """From biomedical text to a knowledge graph and ranked A-B-C hypotheses, offline.

    Start with `litbridge demo`.
    """
    if version:
        from importlib import metadata

        write(f"litbridge {metadata.version('litbridge')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        write(context.get_help())


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command in `arguments`, or else the one that this process was started for."""
    if arguments is None:
        # Importing and exiting make the collector search many objects that are no garbage.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = app(arguments, prog_name="litbridge", standalone_mode=False)
    except typer.TyperException as error:
        say(f"litbridge: {error.format_message()}")
        status = error.exit_code
    except (LitbridgeError, OSError) as error:
        say(f"litbridge: {error}")
        status = 1
    sys.exit(status)
