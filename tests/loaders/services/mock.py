"""PubMed's E-utilities and ClinicalTrials.gov's API on loopback, with their replies' shapes.

`python -m tests.loaders.services.mock FILE` serves the papers of a JSON Lines file.
"""

import json
import re
import sys
import threading
from datetime import date, timedelta
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

import pytest
from xopen import xopen

KEY = "0123456789abcdef0123456789abcdef0123"
TOKEN = re.compile(r'[()]|(?:"[^"]*"|[^\s()"\[]+)(?:\[[^\]]*\])?')
FIELDS = {
    "": ("title", "abstract", "mesh"),
    "tiab": ("title", "abstract"),
    "ti": ("title",),
    "mh": ("mesh",),
    "nm": ("mesh",),
}


class Reply(NamedTuple):
    body: str
    status: int = 200
    headers: tuple = ()


@cache
def words(text):
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", text.lower())))


class Query:
    """Words and quoted phrases with field tags; AND, OR and NOT from left to right; brackets."""

    def __init__(self, text, records):
        self.records, self.tokens, self.errors = records, TOKEN.findall(text)[::-1], []
        self.hits = [records[number] for number in sorted(self.expression())]

    def expression(self):
        hits = self.operand()
        while self.tokens and (token := self.tokens.pop()) != ")":
            if token not in ("AND", "OR", "NOT"):
                self.tokens.append(token)
            other = self.operand()
            hits = {"OR": hits.union, "NOT": hits.difference}.get(token, hits.intersection)(other)
        return hits

    def operand(self):
        if (token := self.tokens.pop()) == "(":
            return self.expression()
        term, _, field = token.removesuffix("]").partition("[")
        if field not in FIELDS:
            self.errors.append(f"<FieldNotFound>{escape(field)}</FieldNotFound>")
        phrase, fields = words(term), FIELDS.get(field, FIELDS[""])
        hits = {n for n, record in enumerate(self.records) if self.has(record, fields, phrase)}
        if not hits:
            self.errors.append(f"<PhraseNotFound>{escape(term)}</PhraseNotFound>")
        return hits

    def has(self, record, fields, phrase):
        return any(
            phrase in map(words, record.get(field, ()))
            if field == "mesh"
            else phrase in words(record.get(field, ""))
            for field in fields
        )


def number(paper):
    return int(paper["id"].removeprefix("PMID:"))


def day(paper, kind):
    """A paper's `edat`, or a day of its year, and its `mdat`, which is that unless it is given."""
    entered = paper.get("edat") or date(paper["year"], 1, 1) + timedelta(number(paper) % 365)
    return paper.get(kind, entered)


def article(paper):
    def each(template, key, default=()):
        return "".join(template.format(escape(value)) for value in paper.get(key, default))

    kinds = each("<PublicationType>{}</PublicationType>", "publication_types", ["Journal Article"])
    mesh = each("<MeshHeading><DescriptorName>{}</DescriptorName></MeshHeading>", "mesh")
    return f"""<PubmedArticle><MedlineCitation><PMID Version="1">{number(paper)}</PMID><Article>
    <Journal><JournalIssue><PubDate><Year>{paper["year"]}</Year></PubDate></JournalIssue></Journal>
    <ArticleTitle>{escape(paper["title"])}</ArticleTitle>
    <Abstract><AbstractText>{escape(paper.get("abstract", ""))}</AbstractText></Abstract>
    <PublicationTypeList>{kinds}</PublicationTypeList></Article>
    <MeshHeadingList>{mesh}</MeshHeadingList></MedlineCitation></PubmedArticle>"""


def study(trial):
    return {
        "protocolSection": {
            "identificationModule": {"nctId": trial["id"], "briefTitle": trial["title"]},
            "statusModule": {"overallStatus": trial.get("status", "RECRUITING")},
            "descriptionModule": {"briefSummary": trial.get("abstract", "")},
        }
    }


def xml(root, content):
    doctype = f'<!DOCTYPE {root} PUBLIC "-//NLM//DTD mock//EN" "mock.dtd">'
    return Reply(f'<?xml version="1.0" encoding="UTF-8" ?>\n{doctype}\n<{root}>{content}</{root}>')


class Mock(ThreadingHTTPServer):
    """`fault` may return a `Reply` in place of a request's true one. `log` lists the requests."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.papers, self.trials, self.log = [], [], []
        self.ceiling = self.page = 9999
        self.fault = lambda name, fields: None

    def answer(self, name, fields):
        self.log.append((name, fields))
        if fields.get("api_key", KEY) != KEY:
            return Reply(
                json.dumps({"error": "API key invalid", "api-key": fields["api_key"]}), 400
            )
        return self.fault(name, fields) or getattr(self, name)(fields)

    def fetched(self):
        """The numbers of the papers that were downloaded since the last call."""
        batches = [fields["id"] for name, fields in self.log if name == "efetch"]
        self.log.clear()
        return sorted(int(pmid) for batch in batches for pmid in batch.split(","))

    def esearch(self, fields):
        if (start := int(fields.get("retstart", 0))) >= self.ceiling:
            error = f"Search Backend failed: 'retstart' cannot be larger than {self.ceiling - 1}."
            return xml("eSearchResult", f"<ERROR>{error}</ERROR>")
        query = Query(fields["term"], self.papers)
        hits = sorted(query.hits, key=number, reverse=True)
        if kind := fields.get("datetype"):
            first, last = (date(*map(int, fields[k].split("/"))) for k in ("mindate", "maxdate"))
            hits = [hit for hit in hits if first <= day(hit, kind) <= last]
        if fields.get("sort") == "relevance":
            asked = set(words(fields["term"]).split())
            hits.sort(key=lambda hit: asked.isdisjoint(words(hit["title"]).split()))
        page = hits[: self.ceiling][start:][: min(int(fields.get("retmax", 20)), self.page)]
        ids = "".join(f"<Id>{number(hit)}</Id>\n" for hit in page)
        none = "<WarningList><OutputMessage>No items found.</OutputMessage></WarningList>"
        return xml(
            "eSearchResult",
            f"<Count>{len(hits)}</Count><RetMax>{len(page)}</RetMax><RetStart>{start}</RetStart>"
            f"<IdList>{ids}</IdList><TranslationSet/>"
            f"<ErrorList>{''.join(query.errors)}</ErrorList>{'' if hits else none}",
        )

    def efetch(self, fields):
        ids = {f"PMID:{pmid}" for pmid in fields["id"].split(",")}
        return xml("PubmedArticleSet", "".join(article(p) for p in self.papers if p["id"] in ids))

    def studies(self, fields):
        hits = Query(fields["query.term"], self.trials).hits
        start = int(fields.get("pageToken", "t0")[1:])
        end = start + min(int(fields.get("pageSize", 10)), 1000, self.page)
        page = {"studies": [study(trial) for trial in hits[start:end]]}
        if fields.get("countTotal") == "true" and "pageToken" not in fields:
            page["totalCount"] = len(hits)
        return Reply(json.dumps(page | ({"nextPageToken": f"t{end}"} if end < len(hits) else {})))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(urlsplit(self.path).query)

    def do_POST(self):
        self.send(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def send(self, form):
        name = urlsplit(self.path).path.rpartition("/")[2].removesuffix(".fcgi")
        reply = self.server.answer(name, dict(parse_qsl(form)))
        self.send_response(reply.status)
        for header in reply.headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply.body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def services(monkeypatch):
    """A running mock, at which litbridge is pointed, and for which it never waits."""
    with Mock() as mock:
        for name in ("LITBRIDGE_PUBMED_URL", "LITBRIDGE_TRIALS_URL"):
            monkeypatch.setenv(name, mock.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("NCBI_API_KEY", KEY)
        for wait in ("client.FIRST_WAIT", "pubmed.INTERVAL_WITH_KEY", "trials.INTERVAL"):
            monkeypatch.setattr(f"loaders.services.{wait}", 0)
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


if __name__ == "__main__":
    with Mock() as server, xopen(sys.argv[1], threads=0) as lines:
        server.papers = [json.loads(line) for line in lines]
        print(server.url, flush=True)
        server.serve_forever()
