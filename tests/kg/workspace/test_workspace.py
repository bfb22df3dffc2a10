import json
import os
import resource

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import LitbridgeError
from kg.workspace import Workspace, tables
from kg.workspace.status import status
from litbridge import Graph
from tests.kg.workspace.samples import TABLES, VERSIONS, content, ids, paper


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "my [*] graph=1")


def add(workspace, *annotations):
    with workspace.writer() as writer:
        writer.add(annotations, VERSIONS)
    return workspace.snapshot()


def remove(workspace, *doomed):
    with workspace.writer() as writer:
        return writer.remove(doomed)


def age_shards(workspace):
    for folder in (workspace.path / "shards").iterdir():
        os.utime(folder, (0, 0))


def test_there_is_no_snapshot_without_a_graph(workspace):
    with pytest.raises(LitbridgeError, match="no graph"):
        workspace.snapshot()
    assert not workspace.path.exists()


@pytest.mark.parametrize("count", [0, 3])
def test_tables_have_their_declared_columns(workspace, count):
    snapshot = add(workspace, *(paper(f"d{n}") for n in range(count)))
    for table in TABLES:
        assert getattr(snapshot, table).collect().schema == getattr(tables, table.upper())
    assert status(snapshot)["claims"] == count


def test_adding_again_changes_nothing(workspace):
    assert add(workspace, paper("a")).version == add(workspace, paper("a")).version


def test_a_revision_replaces_the_document_and_its_concepts(workspace):
    before = add(workspace, paper("a", "OLD"), paper("b"), paper("c"))
    after = add(workspace, paper("a", "NEW"))
    assert ids(after) == ["a", "b", "c"]
    assert sorted(after.concepts.collect()["name"]) == ["Aspirin", "NEW", "PTGS1", "Pain"]
    assert (after.identity, after.version == before.version) == (before.identity, False)


def test_removal_returns_what_was_there(workspace):
    add(workspace, paper("a"), paper("b"))
    assert Graph(workspace.path).remove(["b", "z", "not UTF-8: \udcff"]) == ["b"]
    assert ids(workspace.snapshot()) == ["a"]


def test_a_concept_is_as_most_live_documents_describe_it(workspace):
    def name():
        return workspace.snapshot().concepts.collect()["name"][-1]

    add(workspace, paper("a", name="Rare"), paper("b", name="Usual"), paper("x", "ABL1"))
    add(workspace, paper("c", name="Usual"))
    assert name() == "Usual"
    remove(workspace, "b", "c")
    assert name() == "Rare"


_IDS = st.sampled_from("abcde")
_PAPERS = st.builds(paper, _IDS, st.sampled_from(["X", "Y"]), st.sampled_from(["p", "q"]))


@settings(max_examples=15)
@given(st.lists(st.lists(_PAPERS, max_size=5) | _IDS, min_size=2, max_size=6))
def test_any_history_gives_the_graph_of_its_surviving_documents(tmp_path_factory, history):
    stepwise, at_once = (Workspace(tmp_path_factory.mktemp("graph")) for _ in range(2))
    surviving = {}
    with stepwise.writer() as writer:
        for step in history:
            if isinstance(step, str):
                writer.remove([step])
                surviving.pop(step, None)
                continue
            writer.add(step, VERSIONS)
            for id, annotation in {a.document.id: a for a in step}.items():
                if id not in surviving or surviving[id].document != annotation.document:
                    surviving[id] = annotation
    assert content(stepwise.snapshot()) == content(add(at_once, *surviving.values()))


def test_a_snapshot_outlives_later_writes(workspace):
    old = add(workspace, paper("a"), paper("b"))
    expected = content(workspace.snapshot())
    age_shards(workspace)  # The grace runs from when a shard is replaced, not from when it is made.
    remove(workspace, "a", "b")
    add(workspace, paper("c"))
    assert content(old) == expected


def test_unused_shards_go_after_their_grace(workspace):
    add(workspace, paper("a"), paper("b"))
    remove(workspace, "a")
    age_shards(workspace)
    assert ids(add(workspace)) == ["b"]
    assert len(list((workspace.path / "shards").iterdir())) == 1


def test_a_manifest_that_does_not_fit_leaves_the_last_one(workspace):
    add(workspace, *map(paper, "abc"))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with workspace.writer() as writer, pytest.raises(LitbridgeError, match="File too large"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
        try:
            writer.remove(["a"])
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert ids(workspace.snapshot()) == ["a", "b", "c"]


def test_a_second_writer_is_refused_but_a_reader_is_not(workspace):
    with workspace.writer() as writer:
        writer.add([paper("a")], VERSIONS)
        with pytest.raises(LitbridgeError, match="Another litbridge is writing"):
            add(workspace, paper("b"))
        assert ids(workspace.snapshot()) == ["a"]
    assert ids(add(workspace, paper("b"))) == ["a", "b"]


@pytest.mark.parametrize("name", ["thesis.tex", "manifest.json"])
def test_a_folder_of_other_files_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text('{"name": "mine"}')
    with pytest.raises(LitbridgeError, match="--graph"):
        add(Workspace(tmp_path), paper("a"))
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {name: '{"name": "mine"}'}


def test_a_file_is_no_graph(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(LitbridgeError, match="file"):
        add(Workspace(tmp_path / "file"), paper("a"))
    assert (tmp_path / "file").read_text() == "mine"


def test_a_newer_format_is_refused(workspace):
    add(workspace, paper("a"))
    (workspace.path / "manifest.json").write_text(json.dumps({"format": 2}))
    for use in (Workspace.snapshot, add):
        with pytest.raises(LitbridgeError, match="Upgrade"):
            use(workspace)
