import json
import re
from pathlib import Path

import pytest

import litbridge
from litbridge.formats.pubtator import as_pubtator


def test_annotate_gives_one_value_for_one_and_a_list_for_several():
    text = "β-Cells die. Aspirin inhibits PTGS1."
    one = litbridge.annotate(text)
    assert one == json.loads(json.dumps(one))
    assert all(text[e["start"] : e["end"]] == e["text"] for e in one["entities"])
    assert "MESH:D001241" in {entity["concept"] for entity in one["entities"]}
    several = litbridge.annotate(iter([{"id": "a", "text": ""}, text]))
    assert (several[0]["id"], several[0]["entities"], several[1]) == ("a", [], one)


def test_annotate_refuses_a_bad_record():
    with pytest.raises(litbridge.LitbridgeError, match=r"Record 2 \(b\) has no title"):
        litbridge.annotate(["Fine.", {"id": "b"}])


def test_a_graph_takes_one_path_or_id_as_well_as_several(tmp_path):
    (tmp_path / "note.txt").write_text("Aspirin inhibits PTGS1.")
    graph = litbridge.Graph(tmp_path / "graph")
    assert graph.build(str(tmp_path / "note.txt"))["added"] == 1
    (hit,) = graph.search("aspirin")
    assert hit["title"] == "note.txt"
    assert graph.remove(hit["id"]) == [hit["id"]]


def test_pubtator_keeps_offsets_and_negation():
    entities = [
        {"id": "T1", "start": 0, "end": 3, "text": "A\nB", "type": "drug", "concept": "X:1"},
        {"id": "T2", "start": 4, "end": 5, "text": "C", "type": "gene", "concept": "X:2"},
    ]
    relations = [{"subject": "T1", "predicate": "INHIBITS", "object": "T2", "negated": True}] * 2
    annotation = {"id": "a|b", "title": "file.txt", "text": "A\nB\tC"}
    assert as_pubtator({**annotation, "entities": entities, "relations": relations}) == (
        "a_b|t|A B C\na_b|a|\n"
        "a_b\t0\t3\tA B\tdrug\tX:1\na_b\t4\t5\tC\tgene\tX:2\n"
        "a_b\tNEG_INHIBITS\tX:1\tX:2\n"
    )


def test_the_manuals_examples_run(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, {})
    out = capsys.readouterr().out
    assert "Fish Oils > Blood Viscosity > Raynaud Disease" in out
    assert "[{'id': 'b'}]" in out
    assert "Aspirin INHIBITS PTGS1" in out
