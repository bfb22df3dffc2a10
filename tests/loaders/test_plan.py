"""Two records of one paper, in one build or in two."""

from dataclasses import replace
from itertools import permutations

import pytest

from kg.records import Document, Heading
from kg.workspace import Workspace
from loaders.ingest import ingest
from loaders.papers import paper
from loaders.records import Deletion
from tests.kg.workspace.samples import VERSIONS
from tests.loaders.extractors import fail_to_load, load

ROW = paper("", title="Title", abstract="", pmid="1", journal="J")
SNIPPET = paper("", title="Title", abstract="An abs...", pmid="1")
EXPORT = paper("", title="Title", abstract="An abstract. (c) A publisher.", pmid="1")
FULL = paper("", title="Title", abstract="An abstract.", body=[("Results", "More.")], pmid="1")
PUBMED = Document(
    "PMID:1",
    "Title An abstract.",
    "Title",
    doi="10.1000/AB",
    publication_types=("Review",),
    retracted=True,
    headings=(Heading("Aspirin"),),
)
BY_DOI = paper("", title="Title", abstract="", body=[("", "More.")], doi="doi:10.1000/ab")


@pytest.fixture
def build(tmp_path):
    def build(*builds, load=load):
        workspace = Workspace(tmp_path)
        for records in builds:
            build.summary = ingest(records, workspace, VERSIONS, load=load, workers=1)
        return workspace.snapshot().documents.sort("id").collect().to_dicts()

    return build


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("pair", list(permutations(range(5), 2)))
def test_the_fuller_record_wins_in_any_order_and_a_rerun_extracts_nothing(build, pair, together):
    ranked = [ROW, SNIPPET, EXPORT, PUBMED, FULL]
    records = [ranked[n] for n in pair]
    builds = [records] if together else [[record] for record in records]
    (stored,) = build(*builds)
    assert stored["text"] == ranked[max(pair)].text
    assert stored["retracted"] == bool(stored["headings"]) == (PUBMED in records)
    assert build(*builds, load=fail_to_load) == [stored]
    assert build.summary["unchanged"] == 1


def test_a_shorter_revision_still_replaces(build):
    assert build([PUBMED], [replace(PUBMED, text="Title No.")])[0]["text"] == "Title No."


def test_a_deleted_record_is_no_rival(build):
    assert build([PUBMED], [Deletion("PMID:1"), ROW])[0]["text"] == "Title"


def test_a_users_own_id_takes_the_later_record_whole(build):
    (stored,) = build([replace(PUBMED, id="a")], [replace(ROW, id="a")])
    assert (stored["text"], stored["retracted"]) == ("Title", False)


@pytest.mark.parametrize("builds", [[[BY_DOI, PUBMED]], [[BY_DOI], [PUBMED]], [[PUBMED], [BY_DOI]]])
def test_a_doi_joins_its_pubmed_record(build, builds):
    (stored,) = build(*builds)
    assert (stored["id"], stored["text"], stored["retracted"]) == ("PMID:1", BY_DOI.text, True)
    assert build(*builds, load=fail_to_load) == [stored]


def test_a_doi_of_two_pubmed_records_joins_neither(build):
    assert len(build([PUBMED, BY_DOI, replace(PUBMED, id="PMID:2")])) == 3


def test_a_doi_document_stays_if_its_successor_cannot_be_extracted(build):
    stored = build([replace(ROW, id=BY_DOI.id)], [replace(PUBMED, text="raise")])
    assert [document["id"] for document in stored] == [BY_DOI.id]
