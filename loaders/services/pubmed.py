"""PubMed, through NCBI's E-utilities."""

import io
import os
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Literal, NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from kg.errors import LitbridgeError
from kg.records import Document
from loaders import markup
from loaders.readers import pubmed_xml
from loaders.records import Record, Skipped
from loaders.services.client import Client, Count, Hiccup, Pace

URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
# Seconds between requests: a little under 3 a second, or 10 with a key.
INTERVAL, INTERVAL_WITH_KEY = 0.37, 0.11
CEILING = 9999  # ESearch lists no more of one search than this.
BATCH = 200

# The day on which a record entered PubMed, or on which it was last modified.
Dated = Literal["edat", "mdat"]

_PACE = Pace()
_OLDEST = date(1750, 1, 1)
_NOT_UNDERSTOOD = {
    "ErrorList/PhraseNotFound": "PubMed does not know the term {}.",
    "WarningList/QuotedPhraseNotFound": "PubMed does not know the phrase {}.",
    "WarningList/PhraseIgnored": "PubMed ignored {}.",
    "WarningList/OutputMessage": "PubMed says: {}",
}
_ROUTINE = ("No items found", "Restrictions achieved")


class _Days(NamedTuple):
    """The records with a date of this kind from first to last."""

    kind: Dated
    first: date
    last: date

    def fields(self) -> dict[str, str]:
        first, last = (f"{day:%Y/%m/%d}" for day in (self.first, self.last))
        return {"datetype": self.kind, "mindate": first, "maxdate": last}

    def halves(self) -> tuple["_Days", "_Days"]:
        """The later half first."""
        middle = self.first + (self.last - self.first) // 2
        return self._replace(first=middle + timedelta(1)), self._replace(last=middle)


class PubMed(Client):
    name = "PubMed"

    def __init__(self) -> None:
        key, email = (os.environ.get(name, "").strip() for name in ("NCBI_API_KEY", "NCBI_EMAIL"))
        pace = partial(_PACE.wait, INTERVAL_WITH_KEY if key else INTERVAL)
        super().__init__(self.name, os.environ.get("LITBRIDGE_PUBMED_URL") or URL, pace, key)
        common = {"db": "pubmed", "tool": "litbridge", "email": email, "api_key": key}
        self._common = {name: value for name, value in common.items() if value}

    def count(self, query: str) -> Count:
        reply = self._search({"term": query, "retmax": 0})
        if field := markup.first(reply, "ErrorList/FieldNotFound"):
            # It would search all fields instead, and give papers that nobody asked for.
            raise LitbridgeError(f"PubMed has no search field [{field}]. Correct the query.")
        warnings = (
            wording.format(said)
            for path, wording in _NOT_UNDERSTOOD.items()
            for said in map(markup.text, reply.iterfind(path))
            if not said.startswith(_ROUTINE)
        )
        return Count(_found(reply), tuple(warnings))

    def together(self, one: str, other: str) -> int:
        """How many papers match both queries."""
        both = self.count(f"({one}) AND ({other})")
        if both.found and both.warnings:  # PubMed may have dropped an unknown end altogether.
            return min(both.found, self.count(other).found)
        return both.found

    def ids(self, query: str, limit: int = 0) -> list[str]:
        """All that match, or `limit` of them: the best up to the ceiling, and else the newest."""
        return self._ids(query, limit, None)

    def ids_since(self, kind: Dated, day: date, query: str, limit: int = 0) -> list[str]:
        """The same, of the records that entered PubMed or were revised since that day."""
        # A day to spare at each end, since PubMed's clock is not ours.
        return self._ids(query, limit, _until_now(kind, day - timedelta(1)))

    def records(self, ids: Sequence[str]) -> Iterator[Record]:
        """A record for each id, or the reason why there is none."""
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            numbers = ",".join(id_.removeprefix("PMID:") for id_ in batch)
            fields = {**self._common, "id": numbers, "retmode": "xml"}
            records = self.call("POST", "efetch.fcgi", fields, _articles)
            yield from records
            sent = {record.id for record in records if isinstance(record, Document)}
            yield from (Skipped(id_, "was not sent by PubMed") for id_ in batch if id_ not in sent)

    def _ids(self, query: str, limit: int, days: _Days | None) -> list[str]:
        fields: dict[str, str | int] = {"term": query, **(days.fields() if days else {})}
        found = _found(self._search({**fields, "retmax": 0}))
        wanted = min(found, limit or found)
        if wanted <= CEILING or (days and days.first == days.last):
            order = {"sort": "relevance"} if wanted < found else {}
            return self._pages({**fields, **order}, min(wanted, CEILING))
        # A paper has one entry date, but may have two of publication.
        later, earlier = (days or _until_now("edat", _OLDEST)).halves()
        ids = self._ids(query, limit, later)
        if len(ids) < wanted:
            ids += self._ids(query, limit and limit - len(ids), earlier)
        return list(dict.fromkeys(ids))

    def _pages(self, fields: Mapping[str, str | int], wanted: int) -> list[str]:
        ids: list[str] = []
        while len(ids) < wanted:
            reply = self._search({**fields, "retstart": len(ids), "retmax": wanted - len(ids)})
            if not (page := reply.findall("IdList/Id")):
                break
            ids += (f"PMID:{markup.text(id_)}" for id_ in page)
        return list(dict.fromkeys(ids))

    def _search(self, fields: Mapping[str, str | int]) -> Element:
        # In a POST, neither a long query nor the key is part of an address that others log.
        return self.call("POST", "esearch.fcgi", {**self._common, **fields}, _result)


def _until_now(kind: Dated, first: date) -> _Days:
    return _Days(kind, first, date.today() + timedelta(1))


def _found(result: Element) -> int:
    return int(markup.first(result, "Count"))


def _result(content: bytes) -> Element:
    result = _root(content, "eSearchResult")
    if not markup.first(result, "Count").isdecimal():
        raise Hiccup("its reply has no count")
    return result


def _articles(content: bytes) -> list[Record]:
    _root(content, "PubmedArticleSet")
    return list(pubmed_xml.read(io.BytesIO(content), "PubMed's reply"))


def _root(content: bytes, tag: str) -> Element:
    """A reply with status 200 may still be an error, a web page, or cut short."""
    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        raise Hiccup("its reply is cut short, or is not XML") from None
    if (error := next(root.iter("ERROR"), None)) is not None:
        raise Hiccup(markup.text(error))
    if root.tag != tag:
        raise Hiccup(f"its reply is <{root.tag}>, not <{tag}>")
    return root
