"""SemMedDB's PREDICATION, SENTENCE and CITATIONS tables, as NLM dumps them or under a header."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import islice, product

from kg import schema
from loaders.graphs.statements import End, Item, Paper, Sentence, Statement, predicate_of, umls_ends
from loaders.papers import pubmed_id
from loaders.readers import delimited
from loaders.readers.options import column_key
from loaders.records import Skipped, is_utf8, one_line, year_in

SOURCE = "semmeddb"

# A dump has no header, so the start of its first row tells which table it is.
_DUMPS = {
    r"\d+,\d+,\d+,[A-Za-z_]+(\(\w+\))?,": "predicationid sentenceid pmid predicate subjectcui "
    "subjectname subjectsemtype subjectnovelty objectcui objectname objectsemtype",
    r"\d+,\d+,(ti|ab),\d+,\d+,": "sentenceid pmid type number start sentence",
    r"\d+,[^,]*,[^,]*,[^,]*,\d{4}$": "pmid issn dp edat pyear",
}
_HEADED = ({"predicate", "subjectcui", "objectcui"}, {"sentenceid", "sentence"}, {"pmid", "pyear"})


def read(lines: Iterable[str], head: str, name: str) -> Iterator[Item] | None:
    """The table's rows, or None if `head` begins none of SemMedDB's."""
    for above, line in enumerate(delimited.top_lines(head)):
        split = partial(csv.reader, delimiter=max(",\t;", key=line.count), skipinitialspace=True)
        cells, below = next(split([line]), []), map(_decoded, islice(lines, above, None))
        keys = list(map(column_key, cells))
        if any(needed <= set(keys) for needed in _HEADED):
            return _items(enumerate(split(below), above + 1), keys, cells, name)
        for start, columns in _DUMPS.items():
            if re.match(start, ",".join(cells)):
                rows = enumerate(split(below, escapechar="\\"), above + 1)
                return _items(rows, columns.split(), [], name)
    return None


def _decoded(line: str) -> str:
    """NLM's dumps are in Latin-1, and what users make of them is in UTF-8."""
    return line if is_utf8(line) else line.encode(errors="surrogateescape").decode("latin-1")


def _items(
    rows: Iterable[tuple[int, list[str]]], keys: list[str], header: list[str], name: str
) -> Iterator[Item]:
    for number, cells in rows:
        if cells == header or not any(map(str.strip, cells)):
            continue
        row, where = dict(zip(keys, cells, strict=False)), f"{name}, row {number}"
        document = row.get("document") or pubmed_id(delimited.ungrouped(row.get("pmid", "")))
        if len(cells) < len(keys) or not document:
            yield Skipped(where, "has too few cells" if document else "has no PMID")
            continue
        sentence = one_line(row.get("sentence", ""))
        # With a claim, a sentence is its own key: each of litbridge's exports numbers them anew.
        place = ("predicate" in row and sentence) or row.get("sentenceid", "")
        if sentence:
            yield Sentence(SOURCE, document, place, sentence)
        if row.get("type") == "ti" and row.get("number") == "1":
            yield Paper(document, title=sentence)
        if "pyear" in row:
            yield Paper(document, year_in(delimited.ungrouped(row["pyear"])))
        if "predicate" in row:
            yield from _statements(row, document, place, where)


def _statements(row: Mapping[str, str], document: str, place: str, where: str) -> Iterator[Item]:
    subjects, objects = (
        _ends(row[f"{end}cui"], row.get(f"{end}name", ""), row.get(f"{end}semtype", ""))
        for end in ("subject", "object")
    )
    cue, hedged = row["predicate"], row.get("hedged", "").lower() == "true"
    if not (known := predicate_of(cue)):
        yield Skipped(where, f"has the unknown predicate {cue!r:.40}")
    elif not (subjects and objects):
        yield Skipped(where, "has a damaged CUI")
    else:
        predicate, negated = known
        stance = cue, schema.sign(predicate), negated, hedged
        for subject, object in product(subjects, objects):
            yield Statement(SOURCE, document, place, subject, predicate, object, *stance)


@lru_cache(maxsize=1 << 16)
def _ends(ids: str, names: str, semantic_type: str) -> tuple[End, ...]:
    return tuple(
        umls_ends(ids.strip().split("|"), one_line(names).split("|"), semantic_type.strip())
    )
