"""What both stores answer: graph values as plain JSON, and the errors that they share."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from kg.errors import LitbridgeError

Json = dict[str, Any]

READ_ONLY = "Only queries that read the graph are allowed: no writes, files, URLs or commands."


def timed_out(seconds: float | None) -> LitbridgeError:
    return LitbridgeError(
        f"The query was stopped after {seconds} s: narrow it, or allow more time."
    )


def strict(rows: list[Json]) -> list[Json]:
    """JSON has no NaN or Infinity, so they become strings."""
    return list(json.loads(json.dumps(rows), parse_constant=str))


def node(labels: Iterable[str], properties: Mapping[str, Any]) -> Json:
    # The type's label follows `Concept`, whichever sorts first.
    ordered = sorted(labels, key=lambda label: (label != "Concept", label))
    return {"labels": ordered, "properties": dict(sorted(properties.items()))}


def relationship(type: str, start: Any, end: Any, properties: Mapping[str, Any]) -> Json:
    """`start` and `end` are the `id` properties of its nodes."""
    ordered = dict(sorted(properties.items()))
    return {"type": type, "start": start, "end": end, "properties": ordered}


def path(nodes: Iterable[Json], relationships: Iterable[Json]) -> Json:
    return {"nodes": list(nodes), "relationships": list(relationships)}
