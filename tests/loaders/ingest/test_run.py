import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import LitbridgeError
from kg.records import Annotation, Document
from kg.workspace import Workspace
from loaders.ingest import Ingestion
from loaders.records import Deletion, Skipped
from loaders.workers import Pool
from tests.kg.workspace.samples import VERSIONS, content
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


@pytest.mark.parametrize("poison", ["raise", "die"])
def test_bad_records_are_named_and_harm_no_stored_document(workspace, poison):
    ingest([Document("a", "Old"), Document("b", "Old")], workspace)
    records = [Skipped("line 1", "is bad"), Document("a", " "), Document("b", poison)]
    summary = ingest([*records, Document("c", "New")], workspace)
    assert [skipped["source"] for skipped in summary["skipped"]] == ["line 1", "a", "b"]
    assert texts(workspace) == {"a": "Old", "b": "Old", "c": "New"}


def test_a_repair_keeps_the_text_of_a_document_that_it_cannot_extract(workspace):
    with workspace.writer() as writer:
        writer.add([Annotation(Document(text, text)) for text in ("raise", "Fine")], VERSIONS)
    next(workspace.path.glob("shards/*/claims.parquet")).unlink()
    with workspace.writer(verify=False) as writer:
        (run := Ingestion(workspace, writer, Pool(extractors.load, 1), VERSIONS)).repair()
        assert (run.summary["refreshed"], run.summary["lost"], workspace.damage()) == (1, 0, [])
        run.refresh()
    assert [skipped["source"] for skipped in run.summary["skipped"]] == ["raise", "raise"]
    assert sorted(texts(workspace)) == ["Fine", "raise"]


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
    ingest(documents(100), workspace, workers=1)
    monkeypatch.setattr("loaders.workers.tasks._BATCH_DOCUMENTS", 7)
    monkeypatch.setattr("loaders.ingest.commits.COMMIT_BYTES", 0)
    ingest(documents(100)[::-1], other := Workspace(tmp_path / "other"), workers=2)
    assert len(list(other.path.glob("shards/*"))) > len(other.snapshot().shards)
    assert content(other.snapshot()) == content(workspace.snapshot())


def test_only_new_documents_are_extracted(workspace):
    ingest(documents(5), workspace)
    seen = []
    assert ingest(documents(7), workspace, report=seen.append) == {"added": 2, "unchanged": 5}
    assert seen[-1] == ("extracting", 2, 2)


def _paper(id, text, doi=None):
    return Document(id, text, "Title", 1999, doi=doi)


_TEXTS = st.sampled_from(["Title", "Title An abstract.", "Title Other words."])
_DOI = "10.1000/x"
# Records that may be one paper, and others that come and go.
_RECORDS = st.one_of(
    st.builds(_paper, st.just("PMID:1"), _TEXTS, st.sampled_from([None, _DOI])),
    st.builds(_paper, st.just(f"DOI:{_DOI}"), _TEXTS, st.just(_DOI)),
    _TEXTS.map(lambda text: _paper(f"TEXT:{text}", text)),
    st.builds(Document, st.sampled_from(["a", "PMID:2"]), _TEXTS),
    st.builds(Deletion, st.sampled_from(["a", "PMID:2"])),
)


@settings(max_examples=25)
@given(st.lists(_RECORDS, min_size=2, max_size=5), st.lists(_RECORDS, max_size=2))
def test_the_same_build_again_changes_nothing(tmp_path_factory, records, earlier):
    workspace = Workspace(tmp_path_factory.mktemp("graph"))
    ingest(earlier, workspace)
    ingest(records, workspace)
    expected = content(workspace.snapshot())
    ingest(records, workspace)
    assert content(workspace.snapshot()) == expected
