"""The JSON files of a graph's folder. Each names the version of its format."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from kg.errors import LitbridgeError

T = TypeVar("T")


def read_versioned(path: Path, newest: int, parse: Callable[[Any], T], remedy: str) -> T | None:
    """What `parse` makes of the file, or None if there is none. `remedy` is for a damaged one."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > newest:
            raise LitbridgeError(
                f"{path} has format {stored['format']}, and this litbridge reads up to {newest}. "
                "Upgrade litbridge."
            )
        return parse(stored)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise LitbridgeError(f"Cannot open {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise LitbridgeError(f"{path} is damaged, or is not litbridge's. {remedy}") from error
