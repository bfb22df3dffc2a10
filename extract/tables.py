"""Opens the rules' data files, with the additions in the folder that LITBRIDGE_RULES names."""

import os
import re
import tomllib
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

from kg.errors import LitbridgeError

T = TypeVar("T")
Table = dict[str, Any]

_SHAPES = {dict: "a table", list: "a list", str: "text"}
_HOME = Path(__file__).parent


def load(name: str, build: Callable[[Table], T] = dict) -> T:  # type: ignore[assignment]
    """What `build` makes of a table. Call it on import, so that a user's mistake shows at once."""
    shipped = _HOME / f"{name}.toml"
    table = _read(shipped)
    if not (path := _additions().get(shipped.name)):
        return build(table)
    try:
        return build(_merged(table, _read(path)))
    except KeyError as error:
        raise LitbridgeError(f"{path}: {error} is unknown or missing") from None
    except (AttributeError, TypeError, ValueError, re.error) as error:
        raise LitbridgeError(f"{path}: {error}") from None


def share(value: Any) -> float:
    """A reliability, checked."""
    if not isinstance(value, int | float) or not 0 <= value <= 1:
        raise ValueError(f"{value!r} should be a number from 0 to 1")
    return value


def fingerprint() -> str:
    """Changes whenever a rule does."""
    tables = [_read(path) for path in (*_shipped(), *_additions().values())]
    return blake2b(repr(tables).encode(), digest_size=6).hexdigest()


def _shipped() -> list[Path]:
    return sorted(_HOME.glob("*/*.toml"))


def _additions() -> dict[str, Path]:
    if not (folder := os.environ.get("LITBRIDGE_RULES")):
        return {}
    paths = {path.name: path for path in sorted(Path(folder).glob("*.toml"))}
    names = [path.name for path in _shipped()]
    if not paths or paths.keys() - names:
        raise LitbridgeError(
            f"LITBRIDGE_RULES is {folder}, which must be a folder whose TOML files are one or more "
            f"of {', '.join(names)}"
        )
    return paths


@cache
def _read(path: Path) -> Table:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise LitbridgeError(f"{path}: {error}") from None


def _merged(ours: Any, theirs: Any) -> Any:
    """The user's words and rows go before ours, and the user's numbers replace ours."""
    if isinstance(ours, dict | list | str) and type(theirs) is not type(ours):
        raise TypeError(f"{theirs!r} should be {_SHAPES[type(ours)]}")
    if isinstance(ours, dict):
        return ours | {k: _merged(ours[k], v) if k in ours else v for k, v in theirs.items()}
    if isinstance(ours, str):
        return ours if theirs == ours else f"{theirs}\n{ours}"
    return theirs + ours if isinstance(ours, list) else theirs
