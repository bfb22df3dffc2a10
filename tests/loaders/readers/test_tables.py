"""Workbooks, and columns that the user names."""

from datetime import date
from zipfile import ZipFile

import openpyxl
import pytest

from kg.errors import LitbridgeError
from kg.records import Document
from loaders import files


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_is_read_from_every_sheet_with_a_header(tmp_path):
    first = [["My search"], [], ["PMID", "TITLE", "Date"], [7, "A", date(2020, 1, 2), "note"], []]
    path = workbook(tmp_path / "a.bin", [["Notes"]], first, [["Title", "Year"], ["B", 1999.0]])
    a, b = files.read([path])
    assert (a.id, a.text, a.year, b.text, b.year) == ("PMID:7", "A", 2020, "B", 1999)


def test_a_workbook_expands_no_entity(tmp_path):
    path = workbook(tmp_path / "a.xlsx", [["Title"], ["WORD"]])
    with ZipFile(path) as old, ZipFile(tmp_path / "b.xlsx", "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if b"WORD" in content:
                content = b'<!DOCTYPE a [<!ENTITY e "x">]>' + content.replace(b"WORD", b"&e;")
            new.writestr(name, content)
    with pytest.raises(LitbridgeError, match="Cannot read"):
        list(files.read([tmp_path / "b.xlsx"]))


@pytest.fixture(params=["csv", "xlsx", "jsonl"])
def reviews(request, tmp_path):
    path = tmp_path / f"reviews.{request.param}"
    if request.param == "xlsx":
        return workbook(path, [["Key", "Title", "Side effects", "Seen"], ["k", "No", "A", 2001]])
    table = "Key;Title;Side effects;Seen\nk;No;A;2001\n"
    record = '{"Key": "k", "Title": "No", "Side effects": "A", "Seen": 2001}'
    path.write_text(table if request.param == "csv" else record)
    return path


def test_columns_may_be_named(reviews):
    columns = {"id": "key", "Title": "side_effects", "year": "Seen"}
    (document,) = files.read([reviews], columns=columns)
    assert (document.id, document.text, document.year) == ("k", "A", 2001)


def test_a_mistyped_column_is_an_error(reviews):
    with pytest.raises(LitbridgeError, match="'Sid effects'"):
        list(files.read([reviews], columns={"abstract": "Sid effects"}))


def test_a_mistyped_field_is_an_error():
    with pytest.raises(LitbridgeError, match="no field 'titel'"):
        files.read([], columns={"titel": "A"})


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


def test_numbers_as_a_spreadsheet_formats_them(read):
    paper, post = read('id;pmid;year;title\n;"35,227,408";2.004;A\n7000001.0;;;B\n')
    assert (paper.id, paper.year, post.id) == ("PMID:35227408", 2004, "7000001")


def test_a_rows_number_is_no_id_unless_its_column_is_named(tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path in paths:
        path.write_text(f"id,title,abstract\n1,Paper {path.stem},Text.\n")
    assert len({document.id for document in files.read(paths)}) == 2
    assert [document.id for document in files.read(paths[:1], columns={"id": "id"})] == ["1"]
