"""Builds from the mock's searches, through the real extractor."""

import json
from datetime import date

import pytest

from litbridge import Graph, LitbridgeError
from loaders.services import fetching, pubmed, searching
from tests.loaders.services.mock import KEY, Reply

# Asthma's papers and quercetin's share histamine, and none names both.
TOPIC = [
    "Histamine aggravates asthma.",
    "Histamine causes asthma in children.",
    "Patients with asthma had more histamine and eosinophils.",
    "Eosinophils in patients with asthma.",
    "Lung diseases: asthma and eczema.",
    "Asthma and eczema among lung diseases.",
]
ELSEWHERE = [
    "Quercetin reduces histamine.",
    "Quercetin inhibits histamine in rats.",
    "Histamine and quercetin in patients.",
    *(f"Eczema and lung diseases in patients, part {n}." for n in range(3)),
    "Quercetin in onions.",
]


def publish(services, *titles, **fields):
    for title in titles:
        id_ = f"PMID:{len(services.papers) + 1}"
        services.papers.append({"id": id_, "year": 1999, "title": title, **fields})


def counts(built):
    return {key: n for key, n in built.items() if n and isinstance(n, int)}


def edges(changes):
    return [(c["subject"]["name"], c["predicate"], c["object"]["name"]) for c in changes]


def saved(graph):
    return json.loads((graph.path / "queries.json").read_text())["searches"]


@pytest.fixture
def graph(tmp_path):
    return Graph(tmp_path / "graph")


def test_searches_are_built_saved_and_not_downloaded_twice(services, graph):
    publish(services, *TOPIC, *ELSEWHERE)
    services.trials = [{"id": "NCT00000001", "title": "Budesonide in asthma"}]
    assert counts(graph.build(pubmed="asthma NOT eczema", trials="asthma")) == {"added": 5}
    assert (graph.status()["layers"], services.fetched()) == (
        {"articles": 4, "trials": 1},
        [1, 2, 3, 4],
    )
    assert counts(graph.build(pubmed="asthma", layer="mine")) == {"added": 2, "unchanged": 4}
    assert (graph.status()["layers"]["mine"], services.fetched()) == (2, [5, 6])
    assert [search["query"] for search in saved(graph)] == ["asthma NOT eczema", "asthma", "asthma"]
    assert not any(KEY.encode() in f.read_bytes() for f in graph.path.rglob("*") if f.is_file())


def test_a_poorer_record_from_a_file_gives_way_to_pubmeds(services, graph, tmp_path):
    publish(services, "Asthma.", abstract="Aspirin inhibits PTGS1.")
    (export := tmp_path / "export.csv").write_text("PMID,Title\n1,Asthma.\n")
    graph.build(export)
    assert counts(graph.build(pubmed="asthma")) == {"revised": 1}


def test_a_failed_download_keeps_what_arrived_and_resumes(services, graph, monkeypatch):
    monkeypatch.setattr(pubmed, "BATCH", 1)
    monkeypatch.setattr(fetching, "ROUND", 3)
    publish(services, *TOPIC)
    services.fault = lambda _, fields: fields.get("id") == "2" and Reply("", 503)
    with pytest.raises(LitbridgeError, match="503"):
        graph.build(pubmed="asthma")
    services.fault, services.log = lambda *_: None, []
    assert counts(graph.build(update=True)) == {"added": 2, "unchanged": 4}
    assert services.fetched() == [1, 2]


def test_a_huge_download_needs_consent_once(services, graph, monkeypatch):
    monkeypatch.setattr(searching, "HUGE", 3)
    publish(services, *TOPIC)
    with pytest.raises(LitbridgeError, match="PubMed has 6 records for 'asthma'"):
        graph.build(pubmed="asthma")
    assert (graph.path.exists(), services.fetched()) == (False, [])
    (search,) = graph.build(pubmed="asthma", limit=4)["searches"]
    assert (search["found"], search["taken"], graph.status()["documents"]) == (6, 4, 4)
    assert graph.build(pubmed="asthma")["added"] == 2


def test_a_day_past_the_ceiling_is_reported(services, graph, monkeypatch):
    monkeypatch.setattr(pubmed, "CEILING", 4)
    publish(services, *TOPIC, edat=date(1999, 5, 5))
    (search,) = graph.build(pubmed="asthma")["searches"]
    assert search["taken"] == 4 and search["warnings"][0].startswith(
        "2 of its papers were left out"
    )


def test_an_update_reports_what_changed_even_after_a_failure(services, graph):
    publish(
        services, "Aspirin inhibits PTGS1.", "Imatinib inhibits ABL1.", "Gefitinib inhibits EGFR."
    )
    graph.build(pubmed="aspirin OR imatinib OR gefitinib", trials="aspirin")
    graph.mark("ABL1", "aspirin", starred=True)
    graph.mark("gefitinib", "PTGS1", starred=True)
    publish(
        services,
        "Aspirin inhibits ABL1.",
        "Aspirin does not inhibit PTGS1.",
        "Imatinib activates ABL1.",
        "Gefitinib inhibits EGFR.",
        "Gefitinib does not inhibit PTGS1.",
    )
    services.fault = lambda _, fields: fields.get("fields") == "ProtocolSection" and Reply("", 503)
    with pytest.raises(LitbridgeError, match="503"):
        graph.build(update=True)
    services.fault = lambda *_: None
    changes = graph.build(update=True)["changes"]
    new = ("Aspirin", "INHIBITS", "ABL1")
    assert sorted(edges(changes["new_edges"])) == [new, ("Imatinib Mesylate", "STIMULATES", "ABL1")]
    assert edges(changes["confirmed"]) == [new]
    assert {(c["predicate"], c["evidence"][0]["sentence"]) for c in changes["contradicted"]} == {
        ("INHIBITS", "Aspirin does not inhibit PTGS1."),
        ("INHIBITS", "Imatinib activates ABL1."),
    }
    assert not any(graph.build(update=True)["changes"].values())


def test_an_update_fetches_retractions_and_not_what_was_removed(services, graph):
    publish(services, "Aspirin inhibits PTGS1.", "Aspirin.", "Aspirin again.")
    graph.build(pubmed="aspirin", layer="mine")
    graph.remove("PMID:2")
    services.papers[0] |= {"publication_types": ["Retracted Publication"], "mdat": date.today()}
    services.fetched()
    assert counts(graph.build(update=True)) == {"revised": 1, "unchanged": 1}
    assert (services.fetched(), graph.status()["layers"]) == ([1], {"mine": 2})
    assert graph.neighbours("aspirin") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": 2, "new": 1}', "Upgrade"),
        ("{", "damaged"),
        ('{"format": 1, "searches": [{}]}', "service"),
    ],
)
def test_saved_queries_that_cannot_be_read_are_left_alone(services, graph, content, cause):
    graph.build(pubmed="asthma")
    (file := graph.path / "queries.json").write_text(content)
    with pytest.raises(LitbridgeError, match=cause):
        graph.build(pubmed="eczema")
    assert file.read_text() == content


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"update": True}, "no graph"),
        ({"refresh": True}, "no graph"),
        ({"pubmed": " "}, "Cannot search"),
        ({"pubmed": "caf\udce9"}, "Cannot search"),
        ({"pubmed": "asthma", "via": "histamine"}, "--around"),
        ({"pubmed": "asthma", "entities": "magic"}, "dictionary"),
        ({"around": "zork"}, "no paper on 'zork'"),
    ],
)
def test_a_mistake_makes_no_graph(services, graph, options, cause):
    with pytest.raises(LitbridgeError, match=cause):
        graph.build(**options)
    assert not graph.path.exists()


def test_a_topic_leads_to_a_hypothesis_that_pubmed_can_check(services, graph):
    publish(services, *TOPIC, *ELSEWHERE)
    listed = graph.build(around="asthma", bridges=1)["bridges"]
    # Not patients, nor asthma's parent, nor eosinophils, which have no papers elsewhere.
    assert [(b["name"], b["shared"], b["papers"], b["chosen"]) for b in listed] == [
        ("Histamine", 3, 3, True),
        ("Eczema", 2, 3, False),
    ]
    assert services.fetched() == list(range(1, 10))
    (best, *_) = graph.discover("asthma", ranker="jaccard")
    assert best["concept"]["name"] == "Quercetin"
    ends = [best["concept"]["id"], "histamine"]
    assert graph.check_pubmed("asthma", ends) == [0, 3]
    publish(services, "A flavonoid for wheezing.", mesh=["Asthma", "Quercetin"])
    assert graph.check_pubmed("asthma", ends) == [1, 3]


def test_b_terms_can_be_listed_named_and_replaced(services, graph):
    publish(services, *TOPIC, *ELSEWHERE)
    listed = graph.build(around="asthma", bridges=0)["bridges"]
    assert ([b["chosen"] for b in listed], graph.status()["documents"]) == ([False, False], 6)
    graph.build(around="asthma", via=["eczema", "onions"])
    assert graph.status()["documents"] == 10
    graph.build(around="asthma", via="histamine")
    assert [(s["concept"], s["limit"]) for s in saved(graph)] == [
        ("Asthma", 2000),
        ("Histamine", 500),
    ]


def test_an_update_knows_imported_claims_and_keeps_them(services, graph, tmp_path):
    (table := tmp_path / "claims.csv").write_text(
        "PMID,PREDICATE,SUBJECT_CUI,OBJECT_CUI\n"
        "2,INHIBITS,MESH:D001241,NCBIGene:5742\n"
        "90,INHIBITS,MESH:D000068877,NCBIGene:25\n"
    )
    publish(services, "Aspirin.")
    graph.build(pubmed="aspirin OR imatinib")
    graph.import_claims(table)
    publish(services, "Aspirin inhibits PTGS1.", "Imatinib does not inhibit ABL1.")
    built = graph.build(update=True)
    assert counts(built) == {"added": 2, "unchanged": 1}
    assert built["changes"]["new_edges"] == []
    assert edges(built["changes"]["contradicted"]) == [("Imatinib Mesylate", "INHIBITS", "ABL1")]
    edge = graph.to_networkx()["MESH:D001241"]["NCBIGene:5742"]["INHIBITS"]
    assert (edge["sources"], edge["documents"]) == (["litbridge", "semmeddb"], ["PMID:2"])


def test_an_update_keeps_to_a_limit_and_misses_no_retraction(services, graph):
    publish(services, "Asthma.", "Asthma again.")
    publish(services, *["Wheezing."] * 4, abstract="It may be asthma.")
    graph.build(pubmed="asthma", limit=2)
    assert services.fetched() == [1, 2]
    for paper in services.papers:
        paper["mdat"] = date.today()
    services.papers[0]["publication_types"] = ["Retracted Publication"]
    publish(services, "Asthma at last.", edat=date.today())
    assert counts(graph.build(update=True)) == {"added": 1, "revised": 1, "unchanged": 1}
    assert services.fetched() == [1, 2, 7]


def test_an_update_adds_a_topics_new_papers_however_low_they_rank(services, graph):
    publish(services, "Asthma.", "Asthma again.")
    publish(services, "Wheezing.", abstract="It may be asthma.", mdat=date.today())
    graph.build(around="asthma", bridges=0, limit=2)
    publish(services, "Coughing.", abstract="It may be asthma.", edat=date.today())
    services.fetched()
    graph.build(update=True)
    assert services.fetched() == [4]


def test_a_dropped_search_is_not_updated_and_its_documents_stay(services, graph):
    publish(services, *TOPIC, *ELSEWHERE)
    graph.build(pubmed="onions", around="asthma", via=["histamine", "eczema"])
    graph.drop_query("eczema")
    assert [search["label"] for search in graph.queries()] == ["Asthma", "onions", "Histamine"]
    graph.drop_query("asthma")
    with pytest.raises(LitbridgeError, match="no saved search 'asthma'"):
        graph.drop_query("asthma")
    publish(services, "Asthma.", "Histamine.", "Onions.")
    assert counts(graph.build(update=True)) == {"added": 1, "unchanged": 1}
    assert graph.status()["documents"] == 14
