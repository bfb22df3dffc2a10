"""The two services' clients, against the mock."""

import json
import logging
import traceback
from datetime import date, timedelta

import pytest

from kg.errors import LitbridgeError
from loaders.records import Skipped
from loaders.services import client
from loaders.services.pubmed import PubMed
from loaders.services.trials import Trials
from tests.loaders.services.mock import KEY, Reply, xml
from tests.ports import reserved


def papers(count, **fields):
    return [
        {"id": f"PMID:{n}", "year": 1999, "title": "Pain", **fields} for n in range(1, count + 1)
    ]


def trials(count):
    return [{"id": f"NCT{n:08}", "title": "Pain"} for n in range(count)]


def in_turn(*replies):
    waiting = iter(replies)
    return lambda *_: next(waiting, None)


@pytest.fixture
def waits(monkeypatch):
    """The seconds slept, on a clock that only sleep moves."""
    waits = []
    monkeypatch.setattr("time.sleep", lambda seconds: seconds and waits.append(round(seconds, 2)))
    monkeypatch.setattr("time.monotonic", lambda: sum(waits))
    monkeypatch.setattr("loaders.services.pubmed._PACE", client.Pace())
    return waits


def test_a_search_past_the_ceiling_is_split_by_date(services):
    services.papers = papers(25_000)
    for n, paper in enumerate(services.papers):
        paper["edat"] = date(1960, 1, 1) + timedelta(n // 2)
    assert sorted(PubMed().ids("pain")) == sorted(paper["id"] for paper in services.papers)


def test_a_limit_takes_the_best_or_past_the_ceiling_the_newest(services, monkeypatch):
    monkeypatch.setattr("loaders.services.pubmed.CEILING", 10)
    services.papers, services.ceiling, services.page = papers(40, title="", abstract="Pain"), 10, 3
    services.papers[4]["title"] = "Pain"
    assert PubMed().ids("pain", 2) == ["PMID:5", "PMID:40"]
    assert set(PubMed().ids("pain", 25)) - {"PMID:5"} >= {f"PMID:{n}" for n in range(17, 41)}
    assert len(PubMed().ids("pain", 25)) == 25


def test_records_come_in_batches_and_a_missing_one_is_named(services):
    services.papers = papers(249)
    *found, missing = PubMed().records([f"PMID:{n}" for n in range(1, 251)])
    assert (len(found), missing) == (249, Skipped("PMID:250", "was not sent by PubMed"))
    assert [fields["id"].count(",") + 1 for _, fields in services.log] == [200, 50]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (xml("eSearchResult", "<ERROR>backend is down</ERROR>"), "backend is down"),
        (xml("eFetchResult", f"<ERROR>no luck for {KEY}</ERROR>"), "no luck"),
        (
            Reply(json.dumps({"error": "API rate limit exceeded", "api-key": KEY}), 429),
            "rate limit",
        ),
        (Reply("<html><pre>Pubmed-entry ::= {}</pre></html>"), "<html>"),
        (Reply("<PubmedArticleSet><PubmedArticle>"), "cut short"),
        (Reply("<html>", 502, [("Content-Type", "text/html")]), "502 Bad Gateway"),
        (Reply("<eSearchResult>", 200, [("Content-Length", "99")]), "no answer"),
    ],
)
@pytest.mark.parametrize("call", [lambda p: p.count("pain"), lambda p: list(p.records(["PMID:1"]))])
def test_a_failure_is_retried_then_named_without_the_key(services, caplog, reply, cause, call):
    caplog.set_level(logging.DEBUG)
    services.papers = papers(1)
    expected = call(PubMed())
    services.fault = in_turn(*[reply] * 4)
    assert call(PubMed()) == expected
    services.fault = lambda *_: reply
    with pytest.raises(LitbridgeError, match=cause) as failure:
        call(PubMed())
    assert KEY not in "".join(traceback.format_exception(failure.value)) + caplog.text


def test_waits_double_unless_the_service_asks_for_longer(services, waits, monkeypatch):
    monkeypatch.setattr(client, "FIRST_WAIT", 1)
    busy = Reply("", 503)
    services.fault = in_turn(busy, busy, Reply("", 429, [("Retry-After", "30")]), busy)
    PubMed().count("pain")
    assert waits == [1, 2, 30, 8]


@pytest.mark.parametrize(("key", "wait"), [("", 0.37), (KEY, 0.11)])
def test_requests_keep_to_the_rate_limit(services, waits, monkeypatch, key, wait):
    monkeypatch.setattr("loaders.services.pubmed.INTERVAL_WITH_KEY", 0.11)
    monkeypatch.setenv("NCBI_API_KEY", key)
    for _ in range(3):
        PubMed().count("pain")
    assert waits == [wait, wait]
    assert {(f["tool"], f.get("api_key", "")) for _, f in services.log} == {("litbridge", key)}


def test_a_wrong_key_is_refused_once_and_not_shown(services, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "mistyped")
    with pytest.raises(LitbridgeError, match="API key invalid") as failure:
        PubMed().count("pain")
    assert ("mistyped" in str(failure.value), len(services.log)) == (False, 1)


def test_a_redirect_is_not_followed(services):
    services.fault = in_turn(Reply("", 307, [("Location", f"{services.url}/esearch.fcgi")]))
    with pytest.raises(LitbridgeError, match="307"):
        PubMed().count("pain")


def test_a_reply_past_the_size_limit_is_refused(services, monkeypatch):
    monkeypatch.setattr(client, "MOST_BYTES", 50)
    with pytest.raises(LitbridgeError, match="over 50 bytes"):
        PubMed().count("pain")


def test_being_offline_is_named(services, monkeypatch):
    with reserved() as port:
        monkeypatch.setenv("LITBRIDGE_TRIALS_URL", url := f"http://127.0.0.1:{port}")
        with pytest.raises(LitbridgeError, match=f"no answer came from {url}; check the network"):
            Trials().count("pain")


def test_what_pubmed_does_not_understand_is_told(services):
    services.papers = papers(2)
    assert PubMed().count("pain OR pian") == (2, ("PubMed does not know the term pian.",))
    with pytest.raises(LitbridgeError, match=r"no search field \[titel\]"):
        PubMed().count("pain[titel]")


def test_a_term_that_pubmed_drops_is_together_with_nothing(services):
    dropped = "<Count>9</Count><ErrorList><PhraseNotFound>zork</PhraseNotFound></ErrorList>"
    services.fault = in_turn(xml("eSearchResult", dropped))
    assert PubMed().together("pain", "zork") == 0


def test_trials_are_paged_through_an_empty_page(services):
    services.trials, services.page = trials(7), 3
    assert Trials().count("pain").found == 7
    services.fault = in_turn(Reply('{"studies": [], "nextPageToken": "t0"}'), Reply('{"stud'))
    assert len({trial.id for trial in Trials().records("pain")}) == 7
    assert len(list(Trials().records("pain", 4))) == 4


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("Error parsing query", 400), "refused the request: HTTP 400 Error parsing query"),
        (Reply('{"error": "down"}'), "down"),
        (Reply('{"studies": [], "nextPageToken": "t0"}'), "same page"),
    ],
)
def test_a_failure_of_the_trials_service_is_never_an_empty_result(services, reply, cause):
    services.fault = lambda *_: reply
    with pytest.raises(LitbridgeError, match=cause):
        list(Trials().records("pain"))
