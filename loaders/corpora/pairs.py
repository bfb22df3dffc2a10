"""Tab-separated tables that judge one pair of mentions in a sentence on each row."""

import csv
from collections.abc import Iterator
from pathlib import Path

from loaders.corpora.labelled import Labelled, Link, Mark
from loaders.opening import opened


def read_pairs(path: Path) -> Iterator[Labelled]:
    """A row's link is labelled `label`, `predicate`, or `predicate:label` if it has both."""
    for row in read_rows(path):
        record = Labelled(row.get("pmid") or row.get("sentence_id", ""), row["sentence"])
        if "subject_start" in row:
            for end in ("subject", "object"):
                span = int(row[f"{end}_start"]), int(row[f"{end}_end"])
                record.marks[end] = Mark(*span, row.get(f"{end}_type", ""))
            label = ":".join(row[name] for name in ("predicate", "label") if name in row)
            record.links.append(Link("subject", label, "object"))
        yield record


def read_rows(path: Path) -> Iterator[dict[str, str]]:
    """The rows of any tab-separated table that has a header and no quoting."""
    with opened(path) as file:
        yield from csv.DictReader(file.lines(), delimiter="\t", quoting=csv.QUOTE_NONE)
