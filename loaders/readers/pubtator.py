"""PubTator text: `ID|t|title` and `ID|a|abstract`. The lines of annotations are passed over."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from kg.records import Document
from loaders.papers import paper
from loaders.records import Skipped

# A document's id, `t` for its title or `a` for its abstract, and that text.
PASSAGE = re.compile(r"([^\t|]+)\|([ta])\|(.*)")


def read(lines: Iterable[str], name: str) -> Iterator[Document | Skipped]:
    passages = filter(None, map(PASSAGE.match, lines))
    for own_id, group in groupby(passages, key=lambda passage: passage[1]):
        parts = {passage[2]: passage[3] for passage in group}
        yield paper(
            f"{name} ({own_id:.80})",
            title=parts.get("t", ""),
            abstract=parts.get("a", ""),
            pmid=own_id,
            other_id=own_id,
        )
