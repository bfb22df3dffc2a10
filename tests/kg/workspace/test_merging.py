import pytest

from kg.workspace import Workspace
from kg.workspace.manifest import Shard
from kg.workspace.merging import mergers
from tests.kg.workspace.samples import VERSIONS, content, paper


@pytest.mark.parametrize(
    ("megabytes", "finished", "groups"),
    [
        ([1] * 15, False, []),
        ([1] * 40, False, [16, 16]),
        ([1] * 41, True, [16, 16, 9]),
        ([0.1] * 8 + [16] * 20, True, []),
    ],
)
def test_small_shards_merge_when_they_fill_one_or_are_many(megabytes, finished, groups):
    sizes = {Shard(str(n), "m", "v", 1): size * 1e6 for n, size in enumerate(megabytes)}
    assert list(map(len, mergers(sizes, finished=finished))) == groups


def test_a_merge_changes_no_row_and_keeps_models_apart(tmp_path):
    workspace = Workspace(tmp_path)
    with workspace.writer() as writer:
        for n in range(9):
            writer.add([paper(f"{id}{n}", name="pq"[n > 3]) for id in "cab"], VERSIONS)
        writer.add([paper("a0", "NEW")], {**VERSIONS, "model": "m2"})
        before = workspace.snapshot()
        writer.merge()
        after = workspace.snapshot()
        assert writer.remove(["b8"]) == ["b8"]
    assert [(shard.model, shard.documents) for shard in after.shards] == [("m2", 1), ("m1", 26)]
    assert content(after) == content(before)
    assert workspace.snapshot().claims.collect().height == 26
