import json

import pytest

from kg.records import GivenEntity, Heading
from tests.loaders.readers.conftest import sections


def lines(*records):
    return "\n".join(json.dumps(record) for record in records)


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


@pytest.mark.parametrize(
    ("key", "size"), [("id", 1000), ("text", 2_000_000), ("journal", 2_000_000)]
)
def test_a_record_past_a_limit_is_skipped(read, key, size):
    (skipped,) = read(json.dumps({"text": "A", key: "a" * (size + 1)}))
    assert f"more than {size:,} characters" in skipped.reason
