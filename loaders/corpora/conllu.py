"""CoNLL-U dependency trees. Each sentence is a record that bears its document's id."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from loaders.corpora.labelled import Labelled, Word
from loaders.opening import opened


def read_conllu(path: Path) -> Iterator[Labelled]:
    document = ""
    with opened(path) as file:
        for blank, block in groupby(file.lines(), key=str.isspace):
            if blank:
                continue
            record = Labelled(document, "")
            for line in block:
                if line.startswith("# newdoc id"):
                    record.id = document = line.partition("=")[2].strip()
                elif line.partition("\t")[0].isdigit():
                    _add_word(record, line.rstrip("\r\n").split("\t"))
            record.text = record.text.rstrip()
            if record.words:
                yield record


def _add_word(record: Labelled, fields: list[str]) -> None:
    number, form, _, pos, tag, _, head, dep, _, extras = fields
    start = len(record.text)
    record.words.append(
        Word(start, start + len(form), pos, tag, (int(head) or int(number)) - 1, dep)
    )
    record.text += form if "SpaceAfter=No" in extras else form + " "
