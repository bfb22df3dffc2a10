"""Progress on stderr: a bar in a terminal, and now and then a line in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from ui.cli.output import say

SECONDS_BETWEEN_LINES = 30


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    """Gives a function to call with the stage, how much of it is done, and its total if known."""
    console = Console(stderr=True)
    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_interactive,
    )
    tasks: dict[str, bars.TaskID] = {}  # Only the current stage's.
    last_line = time.monotonic()

    def show(stage: str, done: int, total: int | None) -> None:
        nonlocal last_line
        if stage not in tasks:
            if tasks:
                bar.remove_task(tasks.popitem()[1])
            tasks[stage] = bar.add_task(stage.capitalize(), total=total)
        bar.update(tasks[stage], completed=done, total=total)
        if bar.disable and time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            say(f"{stage.capitalize()}: {done:,}" + (f" of {total:,}" if total else ""))

    with bar:
        yield show
