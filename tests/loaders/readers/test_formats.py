"""Each reader, through the one call that recognises its format."""

import json
import socket

import pytest

from kg.errors import LitbridgeError
from kg.records import GivenEntity, Heading
from loaders import files
from loaders.records import Deletion, Skipped, inline_sections, year_in


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "input").write_bytes(content.encode(errors="surrogateescape"))
        return list(files.read([tmp_path / "input"], **options))

    return read


def sections(document):
    return [(label, document.text[start:end]) for label, start, end in document.sections]


def lines(*records):
    return "\n".join(json.dumps(record) for record in records)


@pytest.mark.parametrize(
    ("date", "year"),
    [("1998 Dec-1999 Jan", 1998), ("Winter 2001", 2001), ("31/12/1998", 1998), ("20180330", 2018)],
)
def test_years(date, year):
    assert year_in(date) == year


@pytest.mark.parametrize(
    ("abstract", "labels"),
    [
        ("BACKGROUND AND AIMS: One. RESULTS: Two.", ["BACKGROUND AND AIMS", "RESULTS"]),
        ("Methods: One. TNF: a cytokine. Our results show: nothing.", ["METHODS"]),
    ],
)
def test_inline_labels(abstract, labels):
    assert [section.label for section in inline_sections(abstract, abstract)] == labels


def test_jsonl_joins_title_and_abstract_and_reads_mesh_but_not_topics(read):
    record = {"id": "PMID:1", "year": 1999, "title": "Title.", "abstract": "RESULTS: β fell."}
    (document,) = read(lines({**record, "mesh": ["Pain"], "topics": ["secret"]}))
    assert (document.id, document.year) == ("PMID:1", 1999)
    assert document.text == "Title. RESULTS: β fell."
    assert sections(document) == [("RESULTS", "RESULTS: β fell.")]
    assert document.headings == (Heading("Pain"),)
    assert "secret" not in repr(document)


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"title": "", "abstract": "A"}, " A"),
        ({"title": "T", "abstract": ""}, "T "),
        ({"title": "T"}, "T"),
        ({"abstract": "A"}, "A"),
    ],
)
def test_jsonl_keeps_the_space_beside_an_empty_title_or_abstract(read, fields, text):
    assert read(lines(fields))[0].text == text


def test_jsonl_takes_mesh_as_pubmed_prints_it_and_an_empty_layer_as_none(read):
    (document,) = read(lines({"mesh": ["*Pain", "Aspirin / pharmacology*"], "layer": ""}))
    assert document.headings == (Heading("Pain"), Heading("Aspirin"))
    assert document.layer == "articles"


def test_jsonl_files_may_be_joined_with_their_byte_order_marks(read):
    assert [d.text for d in read('\ufeff{"text": "A"}\r\n\ufeff{"text": "B"}')] == ["A", "B"]


def test_plain_text_may_begin_with_inline_markup(read):
    assert read("<i>BRCA1</i> is lost.")[0].text == "<i>BRCA1</i> is lost."


def test_jsonl_keeps_its_own_text_unchanged(read):
    (document,) = read(lines({"id": 7, "year": "1999-05-01", "title": "T", "text": " a\r\n b "}))
    assert (document.id, document.year, document.text) == ("7", 1999, " a\r\n b ")


def test_jsonl_as_pandas_writes_it(read):
    (document,) = read('{"id": 1, "Title": "T", "abstract": NaN, "year": 1999.0, "doi": null}')
    assert (document.text, document.year, document.doi) == ("T", 1999, None)


def test_only_equal_texts_share_a_made_up_id(read):
    one, two, again = read(lines({"text": "One."}, {"text": "Two."}, {"text": "One."}))
    assert one.id == again.id != two.id


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"id": "x", "text": "cut', "not valid JSON"),
        ("not json", "not valid JSON"),
        ("3", "not a JSON object"),
        ("[]", "not a JSON object"),
        ('[{"id": "x"}]', "not a JSON object"),
        ("<html>Bad gateway</html>", "not valid JSON"),
        ('{"id": "x"}', "no title, abstract or text"),
        ('{"id": "x", "text": ["a"]}', "`text`"),
        ('{"id": "x", "text": "a", "year": "soon"}', "`year`"),
        ('{"id": "x", "text": "a", "mesh": "Pain"}', "`mesh`"),
        ('{"id": "x", "text": "caf\udce9"}', "UTF-8"),
        ('{"id": "x", "text": "a", "mesh": ["\\ud800"]}', "UTF-8"),
    ],
)
def test_a_bad_line_costs_only_itself(read, line, reason):
    skipped, good = read(f'{line}\n\n{{"id": "good", "text": "Fine."}}\n')
    assert "line 1" in skipped.source
    assert reason in skipped.reason
    assert good.id == "good"


def test_given_entities_are_read_only_when_asked_for(read):
    content = lines({"text": "Aspirin", "entities": [{"start": 0, "end": 7, "type": "phsu"}]})
    assert read(content)[0].entities is None
    assert read(content, given_entities=True)[0].entities == (GivenEntity(0, 7, "phsu"),)


@pytest.mark.parametrize("change", [{"end": 8}, {"start": -1}, {"start": 7}, {"type": "thing"}])
def test_a_bad_given_entity_skips_its_record(read, change):
    entity = {"start": 0, "end": 7, "type": "drug", **change}
    (record,) = read(lines({"text": "Aspirin", "entities": [entity]}), given_entities=True)
    assert "entity" in record.reason


MEDLINE = """
PMID- 900001
DP  - 2002 Sep
TI  - Aspirin and
      pain.
AB  - METHODS: We dosed mice. RESULTS: Pain
      fell.
LID - 10.1000/x [doi]
PT  - Retracted Publication
JT  - Journal of Examples
MH  - *Aspirin/adverse effects/*therapeutic use
MH  - Pain, Postoperative

TI  - No id.

PMC - PMC1
PMID- 900002
TI  - Second.
AB  -
OAB - Publisher: Abstract available from the publisher.
PMID- 900003
BTI - A book
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_medline(read, newline):
    first, nameless, second, book = read(MEDLINE.replace("\n", newline))
    assert (first.id, first.year, first.title) == ("PMID:900001", 2002, "Aspirin and pain.")
    assert (first.doi, first.journal, first.retracted) == ("10.1000/x", "Journal of Examples", True)
    assert sections(first)[1] == ("RESULTS", "RESULTS: Pain fell.")
    assert [heading.name for heading in first.headings] == ["Aspirin", "Pain, Postoperative"]
    assert nameless.source.endswith("line 14")
    assert (second.id, second.text, book.text) == ("PMID:900002", "Second.", "A book")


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


@pytest.mark.parametrize(
    "text", ["Aspirin works.\r\nβ\n", "[Translated title]. Text.", "<5% died."]
)
def test_plain_text_is_one_unchanged_document(read, text):
    assert [document.text for document in read(text)] == [text]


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


@pytest.mark.parametrize(
    ("key", "size"), [("id", 1000), ("text", 2_000_000), ("journal", 2_000_000)]
)
def test_a_record_past_a_limit_is_skipped(read, key, size):
    (skipped,) = read(json.dumps({"text": "A", key: "a" * (size + 1)}))
    assert f"more than {size:,} characters" in skipped.reason
