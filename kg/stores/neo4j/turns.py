"""One sync at a time. Two would each find a relationship missing, and each create it.

A sync marks its transactions, and holds one open from start to end. The server ends them if the
process dies, so nothing is ever left to unlock.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from kg.errors import LitbridgeError
from kg.stores.neo4j.connection import Neo4jSettings, connect

# The metadata of a transaction that writes. The open one has the time at which it began.
WRITING = {"litbridge_sync": "writing"}

_PATIENCE_SECONDS = 60
_MARKS = (
    "SHOW TRANSACTIONS YIELD database, metaData "
    "WHERE database = $database AND metaData.litbridge_sync IS NOT NULL "
    "RETURN metaData.litbridge_sync"
)


@contextmanager
def sole_sync(settings: Neo4jSettings) -> Iterator[None]:
    """Refuses if an earlier sync is running. Waits for a killed one's last batch to end."""
    began, deadline = time.time_ns(), time.monotonic() + _PATIENCE_SECONDS
    with connect(settings, writes=True) as session:
        held = session.begin_transaction({"litbridge_sync": began}, timeout=0)
        database = held.run("CALL db.info() YIELD name").single(strict=True).value()
        while others := set(held.run(_MARKS, database=database).value()) - {began}:
            is_later = any(isinstance(other, int) and other < began for other in others)
            if is_later or time.monotonic() > deadline:
                raise LitbridgeError(
                    f"Another sync is writing to Neo4j at {settings.uri}. "
                    "Try again when it has ended."
                )
            time.sleep(0.2)
        yield
