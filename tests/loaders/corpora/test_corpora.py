import lzma
import tarfile

import pytest

from kg.errors import LitbridgeError
from loaders.corpora import Frame, Link, Mark, Word, read_corpus


def test_pubtator(tmp_path):
    path = tmp_path / "train.pubtator.xz"
    lines = (
        "7|t|Aspirin\n7|a|Ulcer.\n7\t0\t7\tAspirin\tChemical\tD1\n7\t8\t13\tUlcer\tDisease\t-1\n"
    )
    path.write_bytes(lzma.compress(f"{lines}7\tCID\tD1\tD2\n\n8|t|Only a title\n8|a|\n".encode()))
    first, second = read_corpus(path)
    assert (first.id, first.text, second.text) == ("7", "Aspirin Ulcer.", "Only a title")
    assert [*first.marks.values()] == [Mark(0, 7, "Chemical", "D1"), Mark(8, 13, "Disease")]
    assert first.facts == [Link("D1", "CID", "D2")]


@pytest.mark.parametrize("archived", [False, True])
def test_standoff(tmp_path, archived):
    path = folder = tmp_path / "train"
    folder.mkdir()
    (folder / "PMID-1.txt").write_text("A binds B")
    (folder / "PMID-1.a1").write_text("T1\tProtein 0 1\tA\nT2\tProtein 8 9\tB")
    (folder / "PMID-1.a2").write_text(
        "T3\tBinding 2 7\tbinds\nE1\tBinding:T3 Theme:T1 Theme2:T2\nM1\tNegation E1\n"
        "R1\tPPI Arg1:T1 Arg2:T2\n*\tEquiv T1 T2\n"
    )
    if archived:
        with tarfile.open(path := tmp_path / "train.tar.xz", "w:xz") as archive:
            archive.add(folder, "train")
    [record] = read_corpus(path)
    assert record.marks["T2"] == Mark(8, 9, "Protein")
    assert record.frames == {"E1": Frame("T3", (("Theme", "T1"), ("Theme", "T2")))}
    assert record.attributes == {("Negation", "E1")}
    assert (record.links, record.equivalents) == ([Link("T1", "PPI", "T2")], [{"T1", "T2"}])


def test_conllu(tmp_path):
    path = tmp_path / "train.conllu"
    path.write_text(
        "# newdoc id = 5\n1\tMice\t_\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n"
        "2\tran\t_\tVERB\tVBD\t_\t0\troot\t_\tSpaceAfter=No\n3\t.\t_\tPUNCT\t.\t_\t2\tpunct\t_\t_\n\n"
        "1\tYes\t_\tINTJ\tUH\t_\t0\troot\t_\t_\n"
    )
    first, second = read_corpus(path)
    assert (first.text, second.id) == ("Mice ran.", "5")
    assert first.words[:2] == [
        Word(0, 4, "NOUN", "NNS", 1, "nsubj"),
        Word(5, 8, "VERB", "VBD", 1, "root"),
    ]


def test_judged_pairs(tmp_path):
    path = tmp_path / "all.tsv"
    path.write_text(
        "sentence\tsubject_start\tsubject_end\tobject_start\tobject_end\tlabel\tpredicate\n"
        '"A treats B\t1\t2\t10\t11\t0\tTREATS\n'
    )
    [record] = read_corpus(path)
    assert (record.text, record.links) == ('"A treats B', [Link("subject", "TREATS:0", "object")])


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.tar.xz", b"no archive"), ("a.conllu", b"1\tMice\n"), ("a.pubtator", b"1|t|A\n1\t0\n")],
)
def test_a_damaged_corpus_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(LitbridgeError, match=f"Cannot read .*{name}"):
        list(read_corpus(tmp_path / name))
