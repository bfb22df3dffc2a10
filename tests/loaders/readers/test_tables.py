"""Workbooks, and columns that the user names."""

from datetime import date
from zipfile import ZipFile

import openpyxl
import pytest

from kg.errors import LitbridgeError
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
