"""Each export, read back by the library that its users would use."""

import csv
import errno
import re
import sys

import networkx as nx
import pandas as pd
import pytest

from kg import schema
from kg.export import biolink
from kg.records import Concept
from litbridge import Graph, LitbridgeError
from tests.kg.ask.papers import concept, graph, paper

FORMATS = ["kgx", "neo4j", "graphml", "semmeddb", "bioc", "pubtator"]
FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", '"=A1"', "\t=A1"]
CONCEPTS = [
    concept("aspirin", "drug", synonyms=("ASA", "a|b"), semantic_types=("phsu", "orch")),
    Concept("litbridge:disease/dull ache", "ache", "disease"),
]
ASPIRIN, ACHE = (concept.id for concept in CONCEPTS)


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    graph(
        path := tmp_path_factory.mktemp("graph"),
        paper("PMID:1", "[aspirin] <TREATS> [ache].", year=1990, concepts=CONCEPTS),
        paper("PMID:2", "[aspirin] <?TREATS> [ache].", year=1995, concepts=CONCEPTS),
        paper("PMID:3", "[aspirin] <!TREATS> [ache].", year=1999, concepts=CONCEPTS),
        paper("PMID:4", "[aspirin] <CAUSES> [ache].", retracted=True, concepts=CONCEPTS),
        paper("note", '"β, <b>\t\x01\r\n[aspirin] <INHIBITS> [COX].', concepts=CONCEPTS),
        paper("PMID:5", "[COX] <!MEASURES> [EGF].", "[lone] is named."),
    )
    return Graph(path)


def read_kgx(folder):
    """As KGX itself calls pandas."""
    options = {"sep": "\t", "dtype": str, "keep_default_na": False, "quoting": csv.QUOTE_NONE}
    return [pd.read_csv(folder / f"{name}.tsv", **options) for name in ("nodes", "edges")]


def test_networkx_keeps_a_denial_beside_the_edge_that_it_denies(papers):
    network = papers.to_networkx()
    assert set(network[ASPIRIN][ACHE]) == {"TREATS", "NEG_TREATS"}
    stated, denied = (network[ASPIRIN][ACHE][key] for key in ("TREATS", "NEG_TREATS"))
    facts = "predicate", "negated", "sign", "support", "hedged", "documents", "sentence_document"
    assert [stated[f] for f in facts] == ["TREATS", False, -1, 1, 1, ["PMID:1", "PMID:2"], "PMID:1"]
    assert [denied[f] for f in facts] == ["TREATS", True, 0, 1, 0, ["PMID:3"], "PMID:3"]
    assert denied["sentence"] == "aspirin never treats ache."
    assert network.nodes[ASPIRIN]["documents"] == 4
    assert list(network["TEST:COX"]["TEST:EGF"]) == ["NEG_MEASURES"]
    assert list(nx.isolates(network)) == ["TEST:lone"]


def test_a_neighbourhood_holds_what_is_stated_about_one_concept(papers):
    network = papers.to_networkx(around="asa")
    assert (set(network), network.size()) == ({ASPIRIN, ACHE, "TEST:COX"}, 3)
    assert list(papers.to_networkx(around="lone")) == ["TEST:lone"]


def test_py2neo(papers):
    subgraph = papers.to_py2neo(around="ache")
    found = {type(edge).__name__: edge for edge in subgraph.relationships}
    assert {name: edge["negated"] for name, edge in found.items()} == {
        "TREATS": False,
        "NEG_TREATS": True,
    }
    assert found["NEG_TREATS"]["documents"] == ["PMID:3"]
    aspirin = found["TREATS"].start_node
    assert (set(aspirin.labels), aspirin["id"]) == ({"Concept", "Drug"}, ASPIRIN)


def test_without_py2neo_the_extra_is_named(papers, monkeypatch):
    monkeypatch.setitem(sys.modules, "py2neo", None)
    with pytest.raises(LitbridgeError, match=r"\.\[py2neo]"):
        papers.to_py2neo()


def test_graphml(papers, tmp_path):
    summary = papers.export("graphml", out := tmp_path / "new" / "g.graphml")
    assert summary == {"files": [str(out)], "nodes": 5, "edges": 4}
    network = nx.read_graphml(out)
    assert network.nodes[ASPIRIN]["synonyms"] == "ASA|a%7Cb"
    assert len({id for _, _, id in network.edges}) == 4
    edges = {facts["interaction"]: facts for _, _, facts in network.edges(data=True)}
    assert (edges["TREATS"]["negated"], edges["TREATS"]["documents"]) == (False, "PMID:1|PMID:2")
    assert (edges["NEG_TREATS"]["negated"], edges["NEG_TREATS"]["first_year"]) == (True, 1999)
    assert edges["INHIBITS"]["sentence"] == '"β, <b>    aspirin inhibits COX.'


def test_kgx(papers, tmp_path):
    papers.export("kgx", tmp_path)
    nodes, edges = read_kgx(tmp_path)
    assert all(re.fullmatch(r"\w+:[^/ :]+", id) for id in nodes.id)
    assert {*edges.subject, *edges.object} <= {*nodes.id} and edges.id.is_unique
    assert nodes.set_index("name").category["ache"] == "biolink:Disease"
    treats = "biolink:treats_or_applied_or_studied_to_treat"
    columns = ["predicate", "negated", "object_direction_qualifier", "publications"]
    assert edges[columns].to_numpy().tolist() == [
        ["biolink:related_to", "true", "", "PMID:5"],
        ["biolink:affects", "", "decreased", "note"],
        [treats, "", "", "PMID:1|PMID:2"],
        [treats, "true", "", "PMID:3"],
    ]
    assert edges.qualified_predicate.tolist() == ["", "biolink:causes", "", ""]
    assert len(pd.read_csv(tmp_path / "edges.tsv", sep="\t")) == 4


def test_biolink_covers_the_schema():
    assert set(biolink.CATEGORIES) == {*schema.ENTITY_TYPES, "other"}
    assert set(biolink.PREDICATES) <= set(schema.PREDICATES)


def test_semmeddb(papers, tmp_path):
    out = tmp_path / "claims.csv"
    assert papers.export("semmeddb", out)["claims"] == 5
    rows = pd.read_csv(out, dtype=str, keep_default_na=False)
    assert rows.columns[[0, 3, 14]].tolist() == ["PREDICATION_ID", "PREDICATE", "MOD_VALUE"]
    assert rows.iloc[2].tolist() == [
        *("3", "3", "3", "NEG_TREATS", ASPIRIN, "aspirin", "phsu", "", ACHE, "ache", "", ""),
        *("", "", "", "PMID:3", "1999", "articles", "false", "0.8", "aspirin never treats ache."),
        *("-1", "", "", "rule"),
    ]
    assert rows.HEDGED[1] == "true"
    last = rows.iloc[-1]
    assert (last.PMID, last.DOCUMENT, last.SENTENCE[:7]) == ("", "note", '"β, <b>')


def test_no_cell_is_a_formula(tmp_path):
    graph(tmp_path / "g", *(paper(f, f"[{f}] <CAUSES> [b].", layer=f) for f in FORMULAS))
    Graph(tmp_path / "g").export("semmeddb", tmp_path / "claims.csv")
    Graph(tmp_path / "g").export("kgx", tmp_path)
    for name, separator in ("claims.csv", ","), ("nodes.tsv", "\t"), ("edges.tsv", "\t"):
        with (tmp_path / name).open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
        assert "'=1+1" in cells
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]


@pytest.mark.parametrize("format", FORMATS)
def test_a_graph_with_nothing_in_it_is_exported_as_such(tmp_path, format):
    graph(tmp_path / "g")
    summary = Graph(tmp_path / "g").export(format, tmp_path / "out")
    assert summary.pop("files") and set(summary.values()) == {0}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("format", FORMATS)
def test_a_full_disk_leaves_the_earlier_export_whole(papers, tmp_path, monkeypatch, format):
    files = papers.export(format, tmp_path / "out")["files"]
    if format == "neo4j":
        files = files[:3]  # A smaller graph has fewer files.
    earlier = contents(tmp_path)
    papers.export(format, tmp_path / "out")
    assert contents(tmp_path) == earlier

    def fail_on_the_last_file(_):
        files.pop()
        if not files:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fail_on_the_last_file)
    with pytest.raises(LitbridgeError, match=r"Cannot write to .*out: No space left"):
        papers.export(format, tmp_path / "out", around="EGF")
    assert contents(tmp_path) == earlier


def test_a_replaced_file_keeps_its_link_and_its_permissions(papers, tmp_path):
    (target := tmp_path / "private.csv").touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(target)
    papers.export("semmeddb", link)
    assert link.is_symlink() and target.stat().st_size and target.stat().st_mode & 0o777 == 0o600


def test_a_path_of_the_wrong_kind_is_refused(papers, tmp_path):
    (file := tmp_path / "file").write_text("mine")
    with pytest.raises(LitbridgeError, match="not an ordinary file"):
        papers.export("graphml", tmp_path)
    with pytest.raises(LitbridgeError, match="Not a directory"):
        papers.export("kgx", file)
    assert contents(tmp_path) == {file: b"mine"}
