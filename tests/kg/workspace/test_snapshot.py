from dataclasses import replace

import pytest

from kg.workspace import Workspace
from litbridge import Graph
from tests.kg.workspace.samples import VERSIONS, paper, relation


@pytest.mark.parametrize(
    ("relations", "left"),
    [
        ([relation(event="E2")], ["a#E1"]),
        ([relation(event="E1")], []),
        ([relation(event="E2"), relation(predicate="AFFECTS", event="E2")], ["a#E1", "a#E2"]),
        ([relation()], ["a#E1", "a#E2"]),
    ],
    ids=["outer", "the outer one's theme", "another claim stands", "no event"],
)
def test_an_event_goes_with_its_rejected_claims(tmp_path, relations, left):
    workspace = Workspace(tmp_path)
    with workspace.writer() as writer:
        writer.add([replace(paper("a"), relations=tuple(relations)), paper("b")], VERSIONS)
    Graph(tmp_path).reject("Aspirin", "INHIBITS", "PTGS1", document="a")
    assert sorted(workspace.snapshot().events.collect()["id"]) == [*left, "b#E1", "b#E2"]
