"""Results go to stdout and messages to stderr. No text from a document can steer the terminal."""

import json
import re
import sys
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(value: object) -> str:
    """A value on one line, with a visible mark for each control character."""
    return _CONTROL.sub("\ufffd", re.sub(r"\s+", " ", str(value)))


def say(message: str) -> None:
    print(plain(message), file=sys.stderr)


def write(text: str) -> None:
    # Flushed while the command runs, where Typer ends quietly on a closed pipe.
    print(text, flush=True)


def emit(result: T, as_json: bool, view: Callable[[T], None]) -> None:
    if as_json:
        write(json.dumps(result, indent=2 if sys.stdout.isatty() else None))
    elif result:
        view(result)
    else:
        say("No results.")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
