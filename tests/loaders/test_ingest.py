import subprocess
import sys
from pathlib import Path

import pytest

from kg.errors import LitbridgeError
from kg.records import Document
from kg.workspace import Workspace
from loaders import ingest as ingestion
from loaders.records import Deletion, Skipped
from tests.kg.workspace.samples import content, ids
from tests.loaders import extractors
from tests.loaders.extractors import documents, fail_to_load


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "graph")


def ingest(records, workspace, **options):
    """The counts of the summary that are not zero."""
    summary = extractors.ingest(records, workspace, **options)
    return {key: value for key, value in summary.items() if value}


def texts(workspace):
    return dict(workspace.snapshot().documents.select("id", "text").collect().rows())


def test_the_summary_counts_each_kind_of_change(workspace):
    assert ingest([Document(id, "Old") for id in "abc"], workspace) == {"added": 3}
    records = [Document("a", "Old"), Document("b", "New"), Deletion("c"), Deletion("z")]
    summary = ingest([*records, Document("d", "New")], workspace)
    assert summary == {"added": 1, "revised": 1, "unchanged": 1, "removed": 1}
    assert texts(workspace) == {"a": "Old", "b": "New", "d": "New"}


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        ([Document("a", "One"), Document("a", "Two")], {"a": "Two"}),
        ([Document("a", "One"), Document("a", "Two"), Document("a", "One")], {"a": "One"}),
        ([Document("a", "One"), Deletion("a")], {}),
        ([Deletion("a"), Document("a", "One")], {"a": "One"}),
    ],
)
def test_the_last_record_of_an_id_counts_and_a_rerun_extracts_nothing(workspace, records, expected):
    ingest(records, workspace)
    version = workspace.snapshot().version
    ingest(records, workspace, load=fail_to_load)
    assert (texts(workspace), workspace.snapshot().version) == (expected, version)


def test_bad_records_are_named_and_harm_no_stored_document(workspace):
    ingest([Document("a", "Old"), Document("b", "Old")], workspace)
    records = [Skipped("line 1", "is bad"), Document("a", " "), Document("b", "raise")]
    summary = ingest([*records, Document("c", "New")], workspace)
    assert [skipped["source"] for skipped in summary["skipped"]] == ["line 1", "a", "b"]
    assert texts(workspace) == {"a": "Old", "b": "Old", "c": "New"}


def test_an_unreadable_file_changes_nothing(workspace):
    def records():
        yield from (Deletion("a"), Document("b", "New"))
        raise LitbridgeError("Cannot read it.")

    ingest([Document("a", "Old")], workspace)
    with pytest.raises(LitbridgeError, match="Cannot read it"):
        ingest(records(), workspace)
    assert texts(workspace) == {"a": "Old"}


def test_a_layer_overrides_the_records_own(workspace):
    ingest([Document("a", "Text", layer="trials")], workspace, layer="mine")
    assert workspace.snapshot().documents.collect()["layer"].to_list() == ["mine"]


def test_progress_ends_at_its_total(workspace):
    seen = []
    ingest(documents(2), workspace, report=seen.append)
    assert (seen[0], seen[-1]) == (("reading", 1, None), ("extracting", 2, 2))


def test_workers_batches_and_order_make_no_difference(workspace, tmp_path, monkeypatch):
    ingest(documents(400), workspace, workers=1)
    monkeypatch.setattr(ingestion, "COMMIT_DOCUMENTS", 150)
    ingest(documents(400)[::-1], other := Workspace(tmp_path / "other"), workers=2)
    assert len(other.snapshot().shards) > 1
    assert content(other.snapshot()) == content(workspace.snapshot())


def test_ctrl_c_keeps_what_was_finished(workspace):
    def interrupt(progress):
        if progress == ("extracting", 3, 5):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ingest(documents(5), workspace, report=interrupt)
    assert ingest(documents(5), workspace) == {"added": 2, "unchanged": 3}


# Dies with no clean-up, just before its Nth flush to disk.
KILLED = """
import itertools, os, sys
from kg.workspace import Workspace
from loaders import ingest
from tests.loaders import extractors

flushes = itertools.count(1)
os.fsync = lambda _: next(flushes) == int(sys.argv[2]) and os._exit(9)
ingest.COMMIT_DOCUMENTS = 2
extractors.ingest(extractors.documents(6), Workspace(sys.argv[1]))
"""


@pytest.mark.parametrize(("flush", "committed"), [(1, 0), (14, 2), (19, 2), (20, 4)])
def test_a_killed_build_resumes_with_nothing_lost_or_doubled(workspace, flush, committed):
    command = [sys.executable, "-c", KILLED, workspace.path, str(flush)]
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == 9
    assert ingest(documents(6), workspace)["added"] == 6 - committed
    assert ids(workspace.snapshot()) == [document.id for document in documents(6)]
    assert workspace.snapshot().mentions.collect().height == 6
