import socket

import pytest

from kg.errors import LitbridgeError
from kg.records import Heading
from loaders.records import Deletion, Skipped
from tests.loaders.readers.conftest import sections


def article(body="", after="", data="", title="Title."):
    return (
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>900001</PMID>"
        f"<Article><ArticleTitle>{title}</ArticleTitle>{body}</Article>{after}</MedlineCitation>"
        f"<PubmedData>{data}</PubmedData></PubmedArticle></PubmedArticleSet>"
    )


def test_xml_text_runs_through_inline_tags(read):
    markup = "Loss of <i>Trp53</i> raises Ca<sup>2+</sup><!-- no --> influx."
    (document,) = read(
        article(f"<Abstract><AbstractText>{markup}</AbstractText></Abstract>", title=markup)
    )
    assert document.title == "Loss of Trp53 raises Ca2+ influx."
    assert document.text == f"{document.title} {document.title}"


def test_xml_mathml_is_closed_up(read):
    math = (
        '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML">\n <m:mi>Cu</m:mi>\n <m:mn>2</m:mn>'
    )
    (document,) = read(article(title=f"Of {math}\n <m:mi>O</m:mi>\n</m:math> films"))
    assert document.text == "Of Cu2O films"


def test_xml_labels_are_metadata(read):
    (document,) = read(
        article(
            '<Abstract><AbstractText Label=""><b>Case summary.</b></AbstractText>'
            '<AbstractText Label="AIM"/>'
            '<AbstractText Label="RESULTS">Fever resolved.</AbstractText></Abstract>'
        )
    )
    assert document.text == "Title. Case summary. Fever resolved."
    assert sections(document) == [("RESULTS", "Fever resolved.")]


def test_xml_takes_no_id_from_the_papers_that_a_record_cites(read):
    (document,) = read(
        article(
            "<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate>"
            "</JournalIssue></Journal>",
            '<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"><PMID>5</PMID>'
            "</CommentsCorrections></CommentsCorrectionsList><MeshHeadingList><MeshHeading>"
            '<DescriptorName UI="D010146">Pain</DescriptorName><QualifierName>blood</QualifierName>'
            "</MeshHeading></MeshHeadingList>",
            '<ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1/x</ArticleId>'
            "</ArticleIdList></Reference></ReferenceList>",
        )
    )
    assert (document.id, document.year, document.doi) == ("PMID:900001", 1998, None)
    assert document.retracted
    assert document.headings == (Heading("Pain", "MESH:D010146"),)


@pytest.mark.parametrize(
    ("kind", "retracted"), [("Retracted Publication", True), ("Retraction Notice", False)]
)
def test_xml_a_retraction_notice_is_not_itself_retracted(read, kind, retracted):
    body = f"<PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList>"
    assert read(article(body))[0].retracted is retracted


def test_xml_books(read):
    (book,) = read(
        "<PubmedBookArticle><BookDocument><PMID>900001</PMID><Book><BookTitle>Rare Disorders"
        "</BookTitle><PubDate><Year>2014</Year></PubDate></Book><ArticleTitle>Copper overload"
        "</ArticleTitle></BookDocument></PubmedBookArticle>"
    )
    assert (book.id, book.title, book.year) == ("PMID:900001", "Copper overload", 2014)


def test_xml_deletions(read):
    content = "<DeleteCitation><PMID>900004</PMID><PMID>5</PMID></DeleteCitation>"
    assert read(content) == [Deletion("PMID:900004"), Deletion("PMID:5")]


def test_xml_record_without_a_pmid_is_skipped(read):
    (record,) = read(article().replace("<PMID>900001</PMID>", ""))
    assert isinstance(record, Skipped)


def test_xml_entities_are_neither_expanded_nor_fetched(read, tmp_path):
    (tmp_path / "private").write_text("PRIVATE")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        doctype = (
            f'<!DOCTYPE PubmedArticleSet SYSTEM "http://127.0.0.1:{server.getsockname()[1]}/a.dtd" '
            f'[<!ENTITY file SYSTEM "{(tmp_path / "private").as_uri()}"><!ENTITY own "EXPANDED">]>'
        )
        (document,) = read(doctype + article(title="&file; &own; &amp; &#946;"))
        with pytest.raises(BlockingIOError):
            server.accept()
    assert document.text == "&file; &own; & β"


def test_xml_cut_short_is_an_error_with_its_line(read):
    with pytest.raises(LitbridgeError, match="line 1"):
        read(article()[:-30])


def test_xml_loads_no_dtd(read, tmp_path):
    (dtd := tmp_path / "broken.dtd").write_text("<!not a DTD")
    record = "<MedlineCitation><PMID>1</PMID></MedlineCitation>"
    (document,) = read(f'<!DOCTYPE MedlineCitation SYSTEM "{dtd}">{record}')
    assert document.id == "PMID:1"


def test_xml_that_is_not_read_changes_no_record_and_no_line_number(read):
    record = (
        "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><AuthorList/>"
        '<ArticleTitle>A</ArticleTitle><AuthorList CompleteYN="Y">\n<Author/></AuthorList>'
        "</Article></MedlineCitation><ReferenceList><ReferenceList/><ReferenceList>\n</ReferenceList>"
        "</ReferenceList></PubmedArticle>\n"
    )
    records = "".join(map(record.format, [*range(1, 1001), "none"]))
    *documents, skipped = read(f"<PubmedArticleSet>{records}</PubmedArticleSet>")
    assert [(d.id, d.text) for d in documents] == [(f"PMID:{n}", "A") for n in range(1, 1001)]
    assert skipped.source.endswith("line 3001")
