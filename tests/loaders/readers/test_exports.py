"""The readers of tables, reference managers' files, trials and full text."""

import json

import pytest

from kg.records import Document
from loaders import files
from loaders.readers import trials


@pytest.fixture
def read(tmp_path):
    def read(content, name="input.txt"):
        (tmp_path / name).write_bytes(content.encode())
        return list(files.read([tmp_path / name]))

    return read


def sections(document):
    return [(label, document.text[start:end]) for label, start, end in document.sections]


PAPER = {
    "csv": 'PMID,Title,Abstract,Year,DOI\n7,IL-1β,"Up 5%, or more.",2020,10.1000/x\n',
    "untidy": "\ufeffMy search;;\n\nTITLE;abstract;PubMed ID;Date;doi\n;;;;\n"
    'IL-1β;"Up 5%,\nor more.";7.0;31.12.2020;https://doi.org/10.1000/x\n\n',
    "scopus": "Title,Year,DOI,Abstract,Funding Text 1,ISBN,PubMed ID,EID\n"
    'IL-1β,2020,10.1000/x,"Up 5%, or more.",One,Two,123,7,2-s2.0-1\n',
    "wos table": 'PT\tAU\tTI\tAB\tPY\tDI\tPM\nJ\t"A\tIL-1β\tUp 5%, or more.\t2020\t10.1000/x\t7\t',
    "wos": "FN Web of Science\nVR 1.0\nPT J\nTI IL-1β\nAB Up 5%,\n   or more.\nCR A\n   B\n"
    "PY 2020\nDI 10.1000/x\nPM 7\nER\n\nEF",
    "ris": "1.\nTY  - JOUR\nT1  - IL-1β\nN2  - Up 5%,\nor more.\nY1  - 2020//\nDB  - Embase\n"
    "C5  - 7\nDO  - 10.1000/x\nER  -\nLink to the full text\n",
    "bibtex": "Scopus\n@ARTICLE{a,\nTitle={{IL}-1$\\beta$},\nabstract={Up 5%, {or}\n more.},\n"
    "year=2020,doi={10.1000/x},pubmed_id={7}}",
    "abstract text": "\n1. Gut. 2020 Apr;27(4):463. doi: 10.1000/x. Epub 2019\nFeb 26.\n\nIL-1β\n\n"
    "[Article in German]\n\nLi X(1), Roe J.\n\nAuthor information: \n(1)A lab.\n\n"
    "Comment in\n    Gut. 2021.\n\nUp 5%, \nor more.\n\n© 2020 A press.\n\nDOI: 10.1000/x \n"
    "PMID: 7  [Indexed for MEDLINE]\n\nConflict of interest statement: None.\n",
    "json": '[{"pmid": 7, "Title": "IL-1β", "abstract": "Up 5%, or more.", "date": "2020-01-02",\n'
    '"doi": "10.1000/x"}]',
    "bioc": '{"PubTator3": [{"id": "7", "passages": [{"text": "IL-1β", "infons": {"type": "title",'
    '"year": "2020", "journal": "J. doi: 10.1000/x."}}, {"text": "Up 5%, or more."}]}]}',
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("export", PAPER)
def test_every_export_of_a_paper_gives_the_same_document(read, export, newline):
    (document,) = read(PAPER[export].replace("\n", newline))
    assert (document.id, document.text) == ("PMID:7", "IL-1β Up 5%, or more.")
    assert (document.title, document.year, document.doi) == ("IL-1β", 2020, "10.1000/x")


def test_the_id_is_the_best_that_a_row_has(read):
    rows = "Title,PMID,DOI,EID,Abstract\nA,NA,10.1000/X,2-1\nB,,,2-2,[No abstract available]\nC"
    first, second, third = read(rows)
    assert (first.id, second.id, second.text) == ("DOI:10.1000/x", "SCOPUS:2-2", "B")
    assert third.id.startswith("TEXT:")


def test_pubmeds_older_csv(read):
    (document,) = read('Title,Details,ShortDetails,EntrezUID\nA,"doi: 10.1000/x.",Gut.  2014,7,\n')
    assert document == Document("PMID:7", "A", "A", 2014, doi="10.1000/x", journal="Gut")


@pytest.mark.parametrize(
    ("row", "cause"),
    [("A,3.1E+07,", "PubMed id"), ("A,1,1/2/03", "four digits"), ("A, B,1,2020", "4 cells")],
)
def test_a_damaged_row_is_named(read, row, cause):
    skipped, document = read(f"title,pmid,date\n{row}\nB,2,2020\n")
    assert skipped.source.endswith("line 2") and cause in skipped.reason
    assert document.id == "PMID:2"


def test_a_header_alone_is_named(read):
    assert [skipped.reason for skipped in read("title,pmid\n")] == ["has a header and no rows"]


def test_prose_is_no_table(read):
    prose = "Title, abstract, and keywords were searched.\nText\n"
    assert read(prose)[0].text == prose


def test_another_databases_number_is_no_pubmed_id(read):
    (document,) = read("TY  - JOUR\nTI  - A\nDB  - Embase\nDB  - Medline\nAN  - 7\nER  - \n")
    assert document.id.startswith("TEXT:")


def test_bibtex_survives_repeated_keys_and_broken_entries(read):
    a, b, broken, c = read(
        '@book{k,title={A}}\n@book{k,title="B"}\n@book{x,title={\n@book{y,title={C}}'
    )
    assert (a.text, b.text, c.text, broken.reason) == ("A", "B", "C", "is not valid BibTeX")


STUDY = {
    "protocolSection": {
        "identificationModule": {"nctId": "NCT00000001", "briefTitle": "A trial"},
        "statusModule": {
            "overallStatus": "ACTIVE_NOT_RECRUITING",
            "startDateStruct": {"date": "2013-05"},
        },
        "descriptionModule": {"briefSummary": "We test it."},
        "conditionsModule": {"conditions": ["Gout", "Pain"]},
        "designModule": {"phases": ["PHASE1", "PHASE2"]},
        "armsInterventionsModule": {"interventions": [{"name": "Aspirin"}]},
        "eligibilityModule": {"eligibilityCriteria": "Exclusion Criteria: asthma"},
    }
}
TRIAL = {
    "study": json.dumps(STUDY, indent=1),
    "list": json.dumps([STUDY]),
    "pages": json.dumps({"studies": [STUDY]}) + '\n{"studies": []}\n',
    "xml": "<clinical_study><id_info><nct_id>NCT00000001</nct_id></id_info><brief_title>A trial"
    "</brief_title><brief_summary><textblock> We test\n it.</textblock></brief_summary>"
    "<overall_status>Active, not recruiting</overall_status><start_date>May 2013</start_date>"
    "<phase>Phase 1/Phase 2</phase><condition>Gout</condition><condition>Pain</condition>"
    "<intervention><intervention_name>Aspirin</intervention_name></intervention></clinical_study>",
    "csv": "NCT Number,Study Title,Study Status,Brief Summary,Conditions,Interventions,Phases,"
    "Start Date\nNCT00000001,A trial,ACTIVE_NOT_RECRUITING,We test it.,Gout|Pain,DRUG: Aspirin,"
    "PHASE1|PHASE2,2013-05\n",
}


@pytest.mark.parametrize("export", TRIAL)
def test_every_export_of_a_trial_gives_the_same_document(read, export):
    (trial,) = read(TRIAL[export])
    assert (trial.id, trial.layer, trial.year) == ("CLINICALTRIALS:NCT00000001", "trials", 2013)
    assert (trial.phase, trial.status) == ("PHASE1/PHASE2", "ACTIVE_NOT_RECRUITING")
    assert trial.text == "A trial We test it."
    assert (trial.conditions, trial.interventions) == (("Gout", "Pain"), ("Aspirin",))
    assert trial.exclusions == (() if export in ("xml", "csv") else ("asthma",))


def test_a_trial_in_json_lines(read):
    (trial,) = read(
        '{"id": "NCT00000001", "title": "A", "abstract": "B", "phase": "Phase 2", '
        '"conditions": ["Gout"], "interventions": [{"type": "Drug", "name": "Aspirin"}], '
        '"eligibility": "Inclusion Criteria:\\n- gout\\nExclusion Criteria:\\n- asthma"}'
    )
    assert (trial.text, trial.layer, trial.phase) == ("A B", "trials", "PHASE2")
    listed = trial.conditions, trial.interventions, trial.exclusions
    assert listed == (("Gout",), ("Aspirin",), ("asthma",))


@pytest.mark.parametrize(
    "criteria",
    [
        "Inclusion Criteria:\n\n* gout\n\nExclusion Criteria:\n\n* tubal occlusion\n* bad asthma",
        "INCLUSION CRITERIA\r\ngout\r\nKey Exclusion Criteria\r\ntubal occlusion\r\nbad asthma",
        "  Non-inclusion criteria :\n\n    -  tubal occlusion\n\n    -  bad\n       asthma\n",
        "Exclusion: tubal occlusion\nInclusion criteria for B: gout\nExclusion: bad asthma",
    ],
)
def test_exclusion_criteria_however_they_are_headed(criteria):
    assert trials.exclusions(criteria) == ("tubal occlusion", "bad asthma")


def test_jats_is_read_by_section_without_references(read):
    (article,) = read(
        """<pmc-articleset><article><front><article-meta>
        <article-id pub-id-type="pmid">7</article-id>
        <title-group><article-title><italic>BRCA1</italic> loss</article-title></title-group>
        <pub-date><year>2013</year></pub-date><pub-date><year>2012</year></pub-date>
        <abstract abstract-type="teaser"><p>Read on.</p></abstract>
        <abstract><sec><title>Aim:</title><p>To see.</p></sec></abstract></article-meta></front>
        <body><sec><title>Results</title><sec><title>Mice</title>
        <p>It binds TP53<xref ref-type="bibr">12</xref> [<xref ref-type="bibr">3</xref>,
        <xref ref-type="bibr">4</xref>].<fig><p>A figure</p></fig></p></sec></sec>
        </body><back><ref-list><ref>Another paper</ref></ref-list></back>
        </article></pmc-articleset>"""
    )
    assert (article.id, article.year) == ("PMID:7", 2012)
    assert article.text == "BRCA1 loss AIM: To see.\n\nIt binds TP53."
    assert sections(article)[:2] == [("AIM", "AIM: To see."), ("RESULTS", "It binds TP53.")]


def test_a_bioc_full_text_is_not_known_by_its_pmc_number(read):
    def passage(kind, section, text, more=""):
        infons = f'<infon key="type">{kind}</infon><infon key="section_type">{section}</infon>'
        return f"<passage>{infons}{more}<text>{text}</text></passage>"

    (article,) = read(
        "<collection><document><id>99</id>"
        + passage("front", "TITLE", "A", '<infon key="article-id_pmid">7</infon>')
        + passage("abstract", "ABSTRACT", "B.")
        + passage("paragraph", "RESULTS", "C.")
        + passage("ref", "REF", "Another paper")
        + "</document></collection>"
    )
    assert (article.id, article.text) == ("PMID:7", "A B.\n\nC.")
    assert sections(article)[0] == ("RESULTS", "C.")


def test_pubtator_text(read):
    documents = read("7|t|A\n7|a|B | C\n7\t0\t1\tA\tGene\t1\n\nd2|t|D\nd2|a|\n")
    assert [(d.id, d.text) for d in documents] == [("PMID:7", "A B | C"), ("d2", "D")]


def test_numbers_as_a_spreadsheet_formats_them(read):
    paper, post = read('id;pmid;year;title\n;"35,227,408";2.004;A\n7000001.0;;;B\n')
    assert (paper.id, paper.year, post.id) == ("PMID:35227408", 2004, "7000001")


def test_medline_through_a_word_processor(read):
    assert read("PMID- 1\nTI\xa0\xa0–\xa0A\nAB  – B\0\n")[0].text == "A B\0"


def test_a_rows_number_is_no_id_unless_its_column_is_named(tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path in paths:
        path.write_text(f"id,title,abstract\n1,Paper {path.stem},Text.\n")
    assert len({document.id for document in files.read(paths)}) == 2
    assert [document.id for document in files.read(paths[:1], columns={"id": "id"})] == ["1"]
