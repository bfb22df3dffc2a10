"""Opens the rules' data files, with the additions in the folder that LITBRIDGE_RULES names."""

import os
import tomllib
from hashlib import blake2b
from pathlib import Path
from typing import Any

from kg.errors import LitbridgeError

_TABLES = ("grammar/cues", "grammar/patterns", "grammar/phrases", "relations/predicates")


def load(name: str) -> dict[str, Any]:
    table = _read(Path(__file__).parent / f"{name}.toml")
    if path := _additions().get(name):
        return _merged(table, _read(path))
    return table


def fingerprint() -> str:
    """Changes whenever a rule does."""
    return blake2b(repr([*map(load, _TABLES)]).encode(), digest_size=6).hexdigest()


def _additions() -> dict[str, Path]:
    if not (folder := os.environ.get("LITBRIDGE_RULES")):
        return {}
    paths = {name: Path(folder, f"{Path(name).name}.toml") for name in _TABLES}
    return {name: path for name, path in paths.items() if path.is_file()}


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise LitbridgeError(f"{path}: {error}") from None


def _merged(ours: Any, theirs: Any) -> Any:
    if isinstance(ours, dict):
        return ours | {k: _merged(ours[k], v) if k in ours else v for k, v in theirs.items()}
    return theirs + ours if isinstance(ours, list) else theirs
