"""Tables and paragraphs. Every string becomes a `Text` here, so none is read as Rich markup."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ui.cli.output import plain

# Piped output is for grep and for files, where a row is better wide than wrapped.
_PIPED_WIDTH = 240


def table(headers: Sequence[str] | None, rows: Iterable[Sequence[object]]) -> None:
    rows = list(rows)
    grid = Table(
        box=box.SIMPLE_HEAD,
        show_header=bool(headers),
        show_edge=False,
        pad_edge=False,
        padding=(0, 1, 0, 0),
    )
    for number, cells in enumerate(zip(*rows, strict=True)):
        numeric = all(isinstance(cell, int | float | None) for cell in cells)
        header = Text(plain(headers[number]) if headers else "")
        grid.add_column(header, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(Text("" if cell is None else plain(cell)) for cell in row))
    _console().print(grid)


def paragraph(*parts: str | tuple[str, str], indent: int = 0) -> None:
    """Wrapped text. A part is a string, or a string and its style."""
    styled = (plain(part) if isinstance(part, str) else (plain(part[0]), part[1]) for part in parts)
    console = _console()
    text = Text.assemble(*styled)
    lines = text.wrap(console, max(console.width - indent, 20)) if sys.stdout.isatty() else [text]
    for line in lines:
        line.rstrip()
        console.print(Text(" " * indent) + line, soft_wrap=True)


def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH)
