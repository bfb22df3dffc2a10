"""Two records of one paper, in one build or in two."""

from dataclasses import replace
from itertools import permutations

import pytest

from kg.records import Document, Heading
from kg.workspace import Workspace
from litbridge import Graph
from loaders.papers import paper
from loaders.records import Deletion
from tests.kg.workspace import samples
from tests.loaders.extractors import fail_to_load, ingest, load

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
            build.summary = ingest(records, workspace, load=load, workers=1)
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


CAUSE = "Low magnesium was found in the brain during attacks."
OTHER = "We reply to the points that were raised about our survey."


def titled(abstract="", date="1999", title="Magnesium in Ménière's disease.", **ids):
    return paper("", title=title, abstract=abstract, date=date, **ids)


def arrangements(*records):
    """Every order of the records, in one build and in a build each."""
    orders = list(permutations(records))
    return [[list(order)] for order in orders] + [[[r] for r in order] for order in orders]


@pytest.mark.parametrize(
    "builds",
    arrangements(titled(pmid="1"), titled(CAUSE, title="MAGNESIUM IN MENIERE’S DISEASE"))
    + arrangements(titled(CAUSE, pmid="1"), titled(), titled(f"RESULTS: {CAUSE[:40]}..."))
    + arrangements(titled(pmid="1", doi="10.1000/a"), titled(doi="10.1000/A"), titled(CAUSE)),
)
def test_a_record_with_no_id_joins_the_paper_with_its_title_and_year(build, builds):
    (stored,) = build(*builds)
    assert (stored["id"], stored["text"].endswith(CAUSE)) == ("PMID:1", True)
    assert build(*builds, load=fail_to_load) == [stored]


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    "records",
    [
        [titled(pmid="1"), titled(pmid="2")],
        [titled(pmid="1", doi="10.1000/a"), titled(pmid="2", doi="10.1000/a")],
        [titled(doi="10.1000/a"), titled(doi="10.1000/b")],
        [titled(pmid="1", doi="10.1000/a"), titled(doi="10.1000/b")],
        [titled(pmid="1"), titled(doi="10.1000/a")],
        [titled(other_id="WOS:1"), titled(other_id="WOS:2")],
        [titled(CAUSE), titled(OTHER), titled()],
        [titled(), titled(date="2000")],
        [titled(pmid="1"), titled(CAUSE, date="2000")],
        [titled(pmid="1", date=""), titled(CAUSE, date="")],
        [titled(CAUSE, pmid="1"), titled(OTHER)],
        [titled(pmid="1"), titled(pmid="2"), titled(CAUSE)],
        [titled(CAUSE), titled(OTHER), titled(pmid="1")],
        [titled(pmid="1"), replace(titled(CAUSE), layer="social")],
        [titled(CAUSE, title="", pmid="1"), titled(f"{CAUSE} Or not.", title="")],
    ],
)
def test_these_are_never_merged(build, records, together):
    builds = [records] if together else [[record] for record in records]
    assert len(build(*builds)) == len(records)


def test_a_doi_is_an_id_in_any_format(build):
    (stored,) = build([Document("TEXT:1", "Title", "Title", doi="10.1000/aB")], [PUBMED])
    assert stored["id"] == "PMID:1"


def test_a_placeholder_is_no_doi(build):
    assert len(build([Document(f"TEXT:{n}", f"Text {n}", doi="N/A") for n in range(2)])) == 2


@pytest.mark.parametrize("pmid", ["", "1"])
@pytest.mark.parametrize("order", range(4))
def test_papers_that_only_share_a_doi_stay_apart(build, pmid, order):
    one, other = titled(CAUSE, doi="10.1000/a"), titled(OTHER, title="A reply", doi="10.1000/a")
    builds = arrangements(one, replace(other, id=f"PMID:{pmid}") if pmid else other)[order]
    stored = build(*builds)
    assert sorted(document["text"] for document in stored) == [other.text, one.text]
    assert build(*builds[::-1], load=fail_to_load) == stored


@pytest.mark.parametrize("changed", [{"abstract": OTHER}, {"abstract": CAUSE, "title": "A reply"}])
def test_a_doi_and_either_the_title_or_the_abstract_make_one_paper(build, changed):
    revised = titled(**changed, doi="10.1000/a")
    (stored,) = build([titled(CAUSE, doi="10.1000/a")], [revised])
    assert stored["text"] == revised.text


def load_sample():
    return lambda document: replace(samples.paper(document.id), document=document)


@pytest.mark.parametrize("correction", ["rejection", "relink"])
def test_a_correction_follows_its_paper_to_a_better_id(build, tmp_path, correction):
    graph, loose = Graph(tmp_path), samples.paper("DOI:10.1000/a").document
    build([loose], load=load_sample)
    if correction == "rejection":
        graph.reject("Aspirin", "INHIBITS", "litbridge:gene/ptgs1", document=loose.id)
    else:
        graph.relink("litbridge:gene/ptgs1", None, name="PTGS1", document=loose.id)
    (stored,) = build([replace(loose, id="PMID:1", doi="10.1000/a")], load=load_sample)
    assert (stored["id"], graph.status()["claims"]) == ("PMID:1", 0)


def test_a_text_with_no_id_keeps_its_year(build):
    (stored,) = build([titled(CAUSE)], [titled(CAUSE, date="")])
    assert stored["year"] == 1999
