import random
from contextlib import suppress
from types import SimpleNamespace

import polars as pl
import pytest

from kg.errors import LitbridgeError
from kg.stores import embedded, parts
from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.ask.papers import paper
from tests.kg.stores.graphs import CONCEPTS, EVERYTHING, annotations, write

# Not in the graph: a concept between two that are, and one with no relative there.
NEW = ["MESH:D016491", "NCBIGene:7157"]


def contents(snapshot):
    return sorted(map(repr, embedded.query(snapshot, EVERYTHING)))


def as_if_extracted(snapshot, folder):
    """The corrected rows, in a snapshot that has no corrections and so nothing to mend."""

    def derived(name, build):
        if not (folder / name).exists():
            build(folder / name)
        return folder / name

    folder.mkdir()
    names = "documents concepts catalogue mentions claims events lexicon version".split()
    plain = SimpleNamespace(**{name: getattr(snapshot, name) for name in names})
    plain.corrections, plain.derived, plain.extracted, plain.named = [], derived, plain, plain
    return plain


def correct(graph, chance):
    concept, other = (each.id for each in chance.sample(CONCEPTS, 2))
    document = chance.choice([None, f"PMID:{chance.randrange(16)}"])
    if chance.random() < 0.4:
        stated = "MATCH (a)-[r]->(b) WHERE r.support > 0 RETURN a.id, type(r), b.id, r.documents[0]"
        *claim, document = chance.choice(graph.cypher(stated)).values()
        graph.reject(*claim, document=document)
    elif chance.random() < 0.3:
        graph.drop(concept, document=document)
    else:
        graph.relink(concept, chance.choice([other, *NEW]), document=document)


@pytest.mark.parametrize("seed", range(3))
def test_a_mended_graph_equals_one_built_whole(tmp_path, seed):
    workspace, chance = Workspace(tmp_path / "graph"), random.Random(seed)
    graph, before = Graph(workspace.path), contents(write(workspace, annotations()))
    while len(graph.corrections()) < 4:
        with suppress(LitbridgeError):  # Chance may name what is not there.
            correct(graph, chance)
    snapshot = workspace.snapshot()
    assert before != contents(snapshot) == contents(as_if_extracted(snapshot, tmp_path / "whole"))
    for correction in reversed(graph.corrections()):
        graph.undo(correction["id"])
    assert contents(workspace.snapshot()) == before


def test_rows_come_in_one_order_however_the_graph_was_built(snapshot, tmp_path):
    papers = list(annotations())[::-1]
    write(Workspace(tmp_path), papers[:7])
    other = write(Workspace(tmp_path), papers[7:])
    assert embedded.query(other, EVERYTHING) == embedded.query(snapshot, EVERYTHING)


def test_edges_are_the_same_however_few_are_grouped_at_once(snapshot, tmp_path, monkeypatch):
    expected = embedded.query(snapshot, EVERYTHING)
    monkeypatch.setattr(parts, "_GROUPED_AT_ONCE", 3)
    assert embedded.query(write(Workspace(tmp_path), annotations()), EVERYTHING) == expected


def test_ids_with_one_hash_are_told_apart(snapshot, tmp_path, monkeypatch):
    expected, other = contents(snapshot), write(Workspace(tmp_path), annotations())
    monkeypatch.setattr(pl.Expr, "hash", lambda ids: ids.str.len_bytes())
    assert contents(other) == expected


def test_an_edge_follows_the_loss_of_two_claims_that_are_alike(tmp_path):
    write(Workspace(tmp_path), [paper(id, *["[A] <TREATS> [B]."] * 2) for id in "ab"])
    graph, query = Graph(tmp_path), "MATCH ()-[r:TREATS]->() RETURN r.documents AS documents"
    graph.reject("A", "TREATS", "B", document="a")
    assert graph.cypher("MATCH (k:Claim) RETURN count(k) AS left") == [{"left": 2}]
    assert graph.cypher(query) == [{"documents": ["b"]}]


@pytest.mark.parametrize(
    ("query", "needed"),
    [
        ("(d)-[:MENTIONS]->(c) RETURN d.year, c.name", "documents concepts mentions"),
        ("()-[r:TREATS]->() RETURN r.support", "documents concepts stances edges"),
        ("(k:Claim) RETURN k.predicate", "claims standing"),
    ],
)
def test_a_query_builds_only_the_parts_that_it_reads(tmp_path, query, needed):
    embedded.query(write(Workspace(tmp_path), annotations()), f"MATCH {query}")
    built = {folder.stem.rpartition("-")[2] for folder in tmp_path.glob("derived/graph-*")}
    assert built == set(needed.split())
