import pytest

from kg.errors import LitbridgeError
from litbridge.lexicon.name_counts import count_names


def corpus(folder, name, numbers, written, concept):
    lines = [
        f"{n}|t|{written}\n{n}\t0\t{len(written)}\t{written}\tDisease\t{concept}\n" for n in numbers
    ]
    path = folder / "entities" / f"{name}.pubtator"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), "utf-8")


def test_names_are_counted_by_document_less_those_held_out(tmp_path):
    corpus(tmp_path, "bc5cdr/train", [1, 2, 3, 4], "zorbitis", "D001249")
    corpus(tmp_path, "biored/dev", [1], "zorbitis", "D001249")
    corpus(tmp_path, "ncbi-disease/dev", [3], "zorbitis", "D001249")
    corpus(tmp_path, "ncbi-disease/train", [5], "quellitis", "D001249")
    (tmp_path / "entities/test-ids.txt").write_text("4\n")
    assert count_names(tmp_path, tmp_path / "counts.tsv") == {"documents": 3, "names": 1}
    assert (tmp_path / "counts.tsv").read_text() == "zorbitis\tMESH:D001249\t2\n"


def test_a_folder_without_corpora_is_an_error(tmp_path):
    with pytest.raises(LitbridgeError, match="test-ids"):
        count_names(tmp_path, tmp_path / "counts.tsv")
