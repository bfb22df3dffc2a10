"""Tab-separated tables that judge one pair of mentions in a sentence on each row."""

import csv
from collections.abc import Iterator
from pathlib import Path

from xopen import xopen

from loaders.corpora.labelled import Labelled, Link, Mark


def read_pairs(path: Path) -> Iterator[Labelled]:
    """A row's link is labelled `label`, `predicate`, or `predicate:label` if it has both."""
    with xopen(path, encoding="utf-8-sig", threads=0) as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            record = Labelled(row.get("pmid") or row.get("sentence_id", ""), row["sentence"])
            if "subject_start" in row:
                for end in ("subject", "object"):
                    span = int(row[f"{end}_start"]), int(row[f"{end}_end"])
                    record.marks[end] = Mark(*span, row.get(f"{end}_type", ""))
                label = ":".join(row[name] for name in ("predicate", "label") if name in row)
                record.links.append(Link("subject", label, "object"))
            yield record
