"""What the commands that read documents share."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from ui.cli.output import say

PATHS = "Files or folders: PubMed exports, RIS, BibTeX, tables, PDF, trials, JSON Lines or text."


class Entities(StrEnum):
    DICTIONARY = "dictionary"
    MODEL = "model"
    BOTH = "both"


FoundBy = Annotated[Entities, Option("--entities", help="What finds the names in a text.")]


def report_skipped(source: str, reason: str) -> None:
    say(f"Skipped {source}: it {reason}.")
