"""Cypher with no server: `language` parses a query, and `engine` runs it on the graph's tables."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from kg.errors import LitbridgeError
from kg.stores.embedded import child
from kg.stores.parts import Parts
from kg.stores.results import Json
from kg.stores.tables import Tables

if TYPE_CHECKING:
    from kg.workspace import Snapshot


def query(
    snapshot: "Snapshot",
    cypher: str,
    params: Mapping[str, Any] | None = None,
    *,
    timeout: float | None = None,
    limit: int | None = None,
) -> list[Json]:
    """The rows that Neo4j would give, or at most `limit` of them, or else a LitbridgeError.

    `timeout` is in seconds, and leaves out the time that the query's tables take to build.
    """
    try:
        request = json.dumps({"cypher": cypher, "params": dict(params or {}), "limit": limit})
    except TypeError as error:
        raise LitbridgeError(f"A parameter must be a JSON value: {error}.") from None
    parts = Parts(snapshot)
    if timeout is not None:
        return child.answer(parts, request, timeout)
    from kg.stores.embedded.engine import answer

    return answer(Tables(parts.file), **json.loads(request))
