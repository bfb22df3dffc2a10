import random
from contextlib import suppress
from types import SimpleNamespace

import pytest

from kg.errors import LitbridgeError
from kg.stores import embedded
from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.stores.graphs import CONCEPTS, EVERYTHING, annotation, annotations, write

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


def test_a_query_builds_only_the_parts_that_it_reads(tmp_path):
    snapshot = write(Workspace(tmp_path), [annotation("a", CONCEPTS[:2])])
    embedded.query(snapshot, "MATCH (d)-[:MENTIONS]->(c) RETURN d.year, c.name")
    built = {folder.stem.rpartition("-")[2] for folder in tmp_path.glob("derived/graph-*")}
    assert built == {"documents", "concepts", "mentions"}
