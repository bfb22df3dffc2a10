"""ClinicalTrials.gov, through version 2 of its API."""

import json
import os
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from kg.errors import LitbridgeError
from loaders.readers import trials
from loaders.records import Record
from loaders.services.client import Client, Count, Hiccup, Pace

URL = "https://clinicaltrials.gov/api/v2"
INTERVAL = 1.2  # It publishes no limit, and its clients report 50 requests a minute.
PAGE = 1000

_PACE = Pace()


class Trials(Client):
    name = "ClinicalTrials.gov"

    def __init__(self) -> None:
        url = os.environ.get("LITBRIDGE_TRIALS_URL") or URL
        super().__init__(self.name, url, partial(_PACE.wait, INTERVAL))

    def count(self, query: str) -> Count:
        fields = {"query.term": query, "countTotal": "true", "pageSize": "1", "fields": "NCTId"}
        return Count(self.call("GET", "studies", fields, _total))

    def records(self, query: str, limit: int = 0) -> Iterator[Record]:
        """All that match, or the best `limit`."""
        fields = {"query.term": query, "pageSize": str(min(limit or PAGE, PAGE))}
        fields |= {"fields": "ProtocolSection", **({"sort": "@relevance"} if limit else {})}
        return islice(trials.read_json(self._pages(fields), f"{self.name}'s reply"), limit or None)

    def _pages(self, fields: Mapping[str, str]) -> Iterator[dict[str, Any]]:
        """Only a missing token ends the results: a page before the last may be empty."""
        tokens = set()
        yield (page := self.call("GET", "studies", fields, _page))
        while token := page.get("nextPageToken"):
            if token in tokens:
                raise LitbridgeError(f"{self.name} sends the same page again and again.")
            tokens.add(token)
            yield (page := self.call("GET", "studies", {**fields, "pageToken": token}, _page))


def _page(content: bytes) -> dict[str, Any]:
    try:
        page = json.loads(content)
    except ValueError:
        raise Hiccup("its reply is cut short, or is not JSON") from None
    if not isinstance(page, dict) or not isinstance(page.get("studies"), list):
        raise Hiccup(f"its reply lists no studies: {content.decode(errors='replace')}")
    return page


def _total(content: bytes) -> int:
    if not isinstance(total := _page(content).get("totalCount"), int):
        raise Hiccup("its reply has no count")
    return total
