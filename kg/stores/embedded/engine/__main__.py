"""The process that answers one query with a time limit. It talks to its parent in lines of JSON."""

import json
from pathlib import Path

from kg.errors import LitbridgeError
from kg.stores.embedded.engine import answer
from kg.stores.results import Json
from kg.stores.tables import Tables


def _send(message: Json) -> None:
    print(json.dumps(message), flush=True)


def _locate(part: str) -> Path:
    _send({"part": part})
    return Path(json.loads(input()))


if __name__ == "__main__":
    try:
        _send({"rows": answer(Tables(_locate), **json.loads(input()))})
    except LitbridgeError as error:
        _send({"error": str(error)})
