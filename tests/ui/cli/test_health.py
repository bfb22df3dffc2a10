"""Finding a damaged shard, and repairing it."""

import json
from pathlib import Path

import pytest

from kg.workspace import Workspace
from tests.kg.workspace.samples import content
from tests.kg.workspace.test_integrity import flip

TEXTS = {"1": "Aspirin inhibits PTGS1.", "2": "Imatinib inhibits ABL1."}


@pytest.fixture
def sound(run):
    Path("papers.jsonl").write_text(
        "".join(f"{json.dumps({'id': id, 'text': text})}\n" for id, text in TEXTS.items())
    )
    run("build", "papers.jsonl")
    assert run("status", "--check", "--json").json()["documents"] == 2
    return held()


def held():
    return content(Workspace("litbridge-graph").snapshot())


def damage(table):
    (file,) = Path("litbridge-graph").absolute().glob(f"shards/*/{table}.parquet")
    flip(file)
    return file


def test_a_damaged_shard_is_named_and_then_made_again_from_its_text(run, sound):
    file = damage("claims")
    checked = run("status", "--check")
    assert (checked.status, checked.out) == (1, f"{file} is damaged.\n")
    assert "--repair`, which loses nothing" in checked.err
    line = f"litbridge: {file} is damaged. Restore it, or run `litbridge build --repair`.\n"
    for command in (
        ["status"],
        ["search", "aspirin"],
        ["neighbours", "aspirin"],
        ["discover", "aspirin"],
        ["cypher", "MATCH (n) RETURN count(n)"],
        ["export", "graphml", "out.xml"],
        ["build", "papers.jsonl"],
        ["remove", "1"],
    ):
        assert run(*command) == (1, "", line)
    assert run("build", "--repair").out.startswith("0 documents added, 2 refreshed.")
    assert (run("status", "--check").status, held()) == (0, sound)


def test_documents_whose_text_is_damaged_come_back_from_their_source(run, sound):
    damage("documents")
    checked = run("status", "--check", "--json")
    assert [each["recoverable"] for each in json.loads(checked.out)["damaged"]] == [False]
    assert "gives up 2 documents" in checked.err
    repaired = run("build", "--repair", "papers.jsonl", "--json").json()
    assert (repaired["lost"], repaired["added"], held()) == (2, 2, sound)
