import bz2
import gzip
import lzma
import subprocess
import sys

import pytest

from extract.pipeline import MOST_CHARACTERS
from kg.errors import LitbridgeError
from kg.workspace import Workspace
from loaders import files
from loaders.records import Skipped

SAMPLES = [
    '{"id": "PMID:1", "title": "IL-1β"}\n',
    "PMID- 1\nTI  - IL-1β\n",
    "<MedlineCitation><PMID>1</PMID><Article><ArticleTitle>IL-1β</ArticleTitle></Article>"
    "</MedlineCitation>",
]
SAVED = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "unpacked": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("saved", SAVED)
def test_content_decides_and_not_the_name(tmp_path, sample, saved):
    (path := tmp_path / "export.txt.gz").write_bytes(SAVED[saved](sample))
    assert [(d.id, d.text) for d in files.read([path])] == [("PMID:1", "IL-1β")]


def test_a_folder_is_read_by_name_and_what_has_no_reader_is_named(tmp_path):
    (tmp_path / "b").mkdir()
    contents = {"c.txt": "C", "b/c.txt": "B", "a.txt": "A", ".hidden.txt": "H", "d.md": "Notes"}
    for name, text in contents.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    with Workspace(tmp_path / "graph").writer():
        *documents, skipped = files.read([tmp_path])
    assert [document.text for document in documents] == ["A", "B", "C"]
    assert skipped.source.endswith("d.md")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"%PDF-1.4\n", "PDF"),
        ("a.txt", b"TY  - JOUR\nTI  - Title\n", "cut short"),
        ("a.txt", b"1: Li X. Title. Gut. 2020. PMID: 32113880.\n", "PubMed's Summary"),
        ("a.txt", b"1. Gut. 2020.\n\nA.\n\nPMID: 1\n\n2. Gut. 2020.\n\nB", "cut short"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "save it as xlsx"),
        ("a.zip", b"PK\x03\x04 cut", "not a zip file"),
        ("a.jsonl.gz", gzip.compress(b" " * 9_999_999 + b"\n") * 30, "more than 400 times"),
        ("a.xml", b"<MedlineCitation>" + b"a" * 10_100_000, "field of more than 10,000,000"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"),
        ("a.txt", "café".encode("latin-1"), "UTF-8"),
        ("a.txt", b"a" * (MOST_CHARACTERS + 1), "longer than"),
        ("a.csv", b"PMID,Name\n1,Title\n", "no column named title"),
        ("a.csv", b'PMID,Title\n1,A\n2,"Cut', "line 3 has broken quoting"),
        ("a.dat", b"Words\n", "no known format"),
        ("a.json", b'[{"protocolSection": {\n"a', "line 2 is not valid JSON"),
        ("a.xml", b"<?xml version='1.0'?><article/>", "XML of an unknown kind"),
        ("a.gz", gzip.compress(SAMPLES[0].encode() * 2000)[:-20], "ended before"),
        ("a.xz", lzma.compress(SAMPLES[0].encode())[:20] + bytes(40), "Corrupt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_an_error_that_names_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(LitbridgeError, match=f"Cannot read .*{name}: .*{cause}"):
        list(files.read([tmp_path / name]))


def test_a_missing_path_is_reported_before_any_is_read(tmp_path):
    with pytest.raises(LitbridgeError, match="typo: there is no such file"):
        files.read([tmp_path, tmp_path / "typo"])


def test_an_empty_file_is_skipped(tmp_path):
    (path := tmp_path / "empty.jsonl").touch()
    assert list(files.read([path])) == [Skipped(str(path), "is empty")]


def test_a_file_named_jsonl_may_begin_with_any_number_of_bad_records(tmp_path):
    (path := tmp_path / "a.jsonl").write_text("broken\n" * 10 + SAMPLES[0])
    *skipped, document = files.read([path])
    assert (len(skipped), document.id) == (10, "PMID:1")


def test_a_doi_written_as_a_link_is_the_bare_doi(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"title": "T", "doi": "https://doi.org/10.1000/AB"}')
    assert [record.doi for record in files.read([path])] == ["10.1000/AB"]


def test_text_and_json_lines_are_read_without_the_heavy_libraries(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "a.txt").write_text("Aspirin works.")
    (tmp_path / "more" / "b.jsonl").write_text(SAMPLES[0], "utf-8")
    script = (
        "import pathlib, sys; from loaders import files\n"
        "assert len(list(files.read([pathlib.Path(sys.argv[1])]))) == 2\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    assert not {"numpy", "openpyxl", "polars", "pypdfium2", "spacy"} & set(loaded)
