import json
import os
import random
import re

import pytest

from kg.errors import LitbridgeError
from kg.workspace import Workspace
from kg.workspace.integrity import Inspector
from kg.workspace.status import status
from tests.kg.workspace.samples import TABLES, VERSIONS, paper


def flip(file, at=None):
    content = bytearray(file.read_bytes())
    content[len(content) // 2 if at is None else at] ^= 1
    file.write_bytes(content)


def truncate(file):
    os.truncate(file, 100)


@pytest.fixture
def workspace(tmp_path):
    with (workspace := Workspace(tmp_path)).writer() as writer:
        writer.add([paper("a"), paper("b")], VERSIONS)
    assert read(workspace)["claims"] == 2
    return workspace


def read(workspace):
    with workspace.reading() as snapshot:
        return status(snapshot)


def file_of(workspace, table):
    (file,) = workspace.path.glob(f"shards/*/{table}.parquet")
    return file


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    ("harm", "problem"), [(flip, "damaged"), (truncate, "damaged"), (os.remove, "missing")]
)
def test_damage_is_named_to_readers_and_writers(workspace, table, harm, problem):
    sound = (file := file_of(workspace, table)).read_bytes()
    harm(file)
    line = re.escape(f"{file} is {problem}")
    with pytest.raises(LitbridgeError, match=line):
        read(workspace)
    with pytest.raises(LitbridgeError, match=line), workspace.writer():
        pass
    (damage,) = workspace.damage()
    assert (damage["file"], damage["recoverable"]) == (str(file), table != "documents")
    file.write_bytes(sound)
    assert read(workspace)["claims"] == 2


def test_any_flipped_bit_is_found(workspace):
    file = file_of(workspace, "claims")
    for at in random.Random(0).sample(range(file.stat().st_size), 50):
        flip(file, at)
        assert len(workspace.damage()) == 1
        flip(file, at)


def test_decay_that_leaves_no_trace_is_refused_once_a_check_has_seen_it(workspace, monkeypatch):
    monkeypatch.setattr(Inspector, "_state", lambda _, shard: shard.name)
    read(workspace)
    flip(file_of(workspace, "mentions"))
    read(workspace)
    assert workspace.damage()
    with pytest.raises(LitbridgeError, match="damaged"):
        read(workspace)


def test_a_damaged_shard_is_never_copied_into_a_sound_one(workspace, monkeypatch):
    monkeypatch.setattr("kg.workspace.merging.MOST_SMALL", 1)
    with workspace.writer() as writer:
        flip(file_of(workspace, "claims"))
        writer.add([paper("a", "NEW")], VERSIONS)
        writer.merge()
    assert [damage["documents"] for damage in workspace.damage()] == [1]


def test_a_shard_without_checksums_is_checked_by_reading_it(workspace):
    manifest = json.loads((path := workspace.path / "manifest.json").read_text())
    del manifest["shards"][0]["checksums"]
    path.write_text(json.dumps(manifest))
    assert workspace.damage() == []
    truncate(file_of(workspace, "claims"))
    with pytest.raises(LitbridgeError, match=r"claims.parquet is damaged"):
        read(workspace)
