import pytest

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
