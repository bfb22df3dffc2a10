"""Vocabularies that come as tables, and the user's own: an id, a name and a type in each row."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kg.records import Concept
from kg.schema import ENTITY_TYPES
from kg.vocabulary import semantic_types
from kg.vocabulary.catalogue import TABLE
from loaders.readers.delimited import MOST_ROWS_ABOVE
from loaders.readers.options import column_key
from loaders.vocabularies import genes, substances
from loaders.vocabularies.terms import curie, term

Row = dict[str, str]

# The headers of the user's columns, in lower case without punctuation.
_HEADERS = {
    header: headers.split()[0]
    for headers in (
        "id curie identifier conceptid",
        "name label term preferredname",
        "type entitytype category semantictype",
        "synonyms synonym aliases alias",
        "xrefs xref",
        "parents parent",
    )
    for header in headers.split()
}
_LIST = re.compile(r"\||;\s|\n")


class Layout(NamedTuple):
    """`start` counts the rows before the first term."""

    format: str
    columns: list[str]
    start: int


def layout(top: Sequence[list[str]]) -> Layout | None:
    """What a table is, by its first rows, if it is a vocabulary."""
    for start, cells in enumerate(top, 1):
        columns = list(map(column_key, cells))
        own = [_HEADERS.get(column, "") for column in columns]
        if "hgncid" in columns and {"symbol", "approvedsymbol"} & set(columns):
            return Layout("HGNC", columns, start)
        if "drugbankid" in columns and "id" not in own and {"commonname", "name"} & set(columns):
            return Layout("DrugBank", columns, start)
        if "id" in own and "name" in own:
            return Layout(TABLE, own, start)
    first = next((cells for cells in top if any(cells)), [])
    is_bare = len(first) == 3 and _types(first[2])
    return Layout(TABLE, ["id", "name", "type"], 0) if is_bare else None


def delimited_layout(head: str) -> tuple[Layout, str] | None:
    """The layout and delimiter of a text that begins with `head`."""
    for delimiter in "\t,;|":
        rows = csv.reader(head.splitlines(), delimiter=delimiter, skipinitialspace=True)
        if found := layout(list(islice(rows, MOST_ROWS_ABOVE))):
            return found, delimiter
    return None


def read(cells: Iterable[list[str]], layout: Layout, name: str) -> Iterator[Concept]:
    """`name` is the prefix of ids that have none, so that two tables' "1" stay two concepts."""
    readers: dict[str, Callable[[Iterable[Row]], Iterator[Concept]]] = {
        "HGNC": genes.read_hgnc,
        "DrugBank": substances.read_drugbank,
        TABLE: lambda rows: (_own_term(row, re.sub(r"\W+", "_", name)) for row in rows),
    }
    number, header = 0, None

    def rows() -> Iterator[Row]:
        nonlocal number, header
        for number, row in enumerate(cells, 1):
            if number == layout.start:
                header = row
            elif number > layout.start and row != header and "".join(row).strip():
                if "".join(row[len(layout.columns) :]).strip():
                    raise ValueError("it has more cells than the header; quote any with a comma")
                yield dict(zip(layout.columns, map(str.strip, row), strict=False))

    try:
        yield from readers[layout.format](rows())
    except ValueError as error:
        raise ValueError(f"at row {number:,}, {error}") from error


def entity_type(text: str) -> str:
    if not (types := _types(text)):
        raise ValueError(
            f"{text!r:.40} is no type; use a UMLS semantic type or one of {', '.join(ENTITY_TYPES)}"
        )
    return types[0]


def _own_term(row: Row, prefix: str) -> Concept:
    def listed(column: str) -> list[str]:
        return [part.strip() for part in _LIST.split(row.get(column, "")) if part.strip()]

    def prefixed(id_: str) -> str:
        return id_ if ":" in id_ or not id_ else f"{prefix}:{'_'.join(id_.split())}"

    xrefs = re.findall(r"[^\s|;,]+", row.get("xrefs", ""))
    if wrong := [xref for xref in xrefs if not curie(xref)]:
        raise ValueError(f"the xref {wrong[0]!r:.40} is not written as PREFIX:NUMBER")
    type_ = row.get("type", "")
    return term(
        prefixed(row.get("id", "")),
        [row.get("name", ""), *listed("synonyms")],
        type_ and entity_type(type_),
        semantic_types=_types(type_)[1:],
        xrefs=xrefs,
        parents=map(prefixed, listed("parents")),
    )


def _types(text: str) -> tuple[str, ...]:
    """The entity type that a cell names, then the semantic type if it names one."""
    text = text.strip()
    if (own := re.sub(r"\W+", "_", text.lower())) in ENTITY_TYPES:
        return (own,)
    if own in ("protein", "gene_protein"):
        return ("gene",)
    type_, short = semantic_types.entity_type(text), semantic_types.abbreviation(text)
    return (type_, short) if type_ and short else ()
