"""The process that answers queries with a time limit. It talks to its parent in lines of JSON."""

import json
import signal
import sys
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
    # Ctrl-C is for the parent, which ends this process if it is at work.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for request in sys.stdin:
        try:
            _send({"rows": answer(Tables(_locate), **json.loads(request))})
        except LitbridgeError as error:
            _send({"error": str(error)})
