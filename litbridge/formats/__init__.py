"""Annotations in the formats that other tools read. A writer yields pieces that each end a line."""

import json
from collections.abc import Callable, Iterable, Iterator

from litbridge.annotation import Json
from litbridge.formats import bioc, brat, page, pubtator

WRITERS: dict[str, Callable[[Iterable[Json]], Iterator[str]]] = {
    "jsonl": lambda annotations: map(json.dumps, annotations),
    "pubtator": lambda annotations: map(pubtator.as_pubtator, annotations),
    "bioc": bioc.write,
    "brat": brat.write,
    "html": page.write,
}
