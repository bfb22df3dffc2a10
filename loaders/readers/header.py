"""A table's header: which row it is, and which of its columns hold which fields."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from loaders.opening import NoReader
from loaders.readers.options import column_key

# The columns that are read, by their headers in lower case without punctuation, best first.
_COLUMNS = {
    "title": "title articletitle documenttitle studytitle brieftitle ti",
    "abstract": "abstract abstractnote abstracttext ab",
    "text": "text fulltext selftext body content tweet",
    "pmid": "pmid pubmedid pm",
    "doi": "doi di",
    "id": "id postid tweetid",
    "scopus": "eid",
    "wos": "ut utuniquewosid",
    "year": "year publicationyear pubyear py date publicationdate createdat createdutc created"
    " timestamp",
    "journal": "journal journalbook sourcetitle publicationtitle so",
    "kind": "documenttype publicationtype dt",
    # PubMed's layout before 2020.
    "entrez": "entrezuid",
    "details": "details",
    "short": "shortdetails",
    # ClinicalTrials.gov
    "nct": "nctnumber nctid",
    "summary": "briefsummary",
    "conditions": "conditions",
    "interventions": "interventions",
    "eligibility": "eligibilitycriteria eligibility",
    "phase": "phases phase",
    "status": "studystatus status",
    "start": "startdate",
}
_TEXTS = {"title", "abstract", "text"}


class Header(NamedTuple):
    """`above` counts the rows before it. `columns` gives the places of each field, best first."""

    above: int
    cells: list[str]
    keys: list[str]
    columns: dict[str, list[int]]


def candidates(rows: Iterable[list[str]], named: Mapping[str, str]) -> list[Header]:
    """A table's first rows that name a title, abstract or text, and all that is `named`."""
    names = {field: keys.split() for field, keys in _COLUMNS.items()}
    taken = set(map(column_key, named.values()))
    found, widest = [], 0
    for above, cells in enumerate(rows):
        keys = list(map(column_key, cells))
        columns = {
            field: places
            for field, known in names.items()
            if (places := [keys.index(key) for key in known if key in keys and key not in taken])
        }
        if taken <= set(keys):
            columns |= {field: [keys.index(column_key(name))] for field, name in named.items()}
            # One cell that says "text", under a row as wide as its own, is a value.
            if columns.keys() & _TEXTS and (len(columns) > 1 or sum(map(bool, keys)) > widest):
                found.append(Header(above, cells, keys, columns))
        widest = max(widest, sum(map(bool, keys)))
    return found


def no_header(name: str, named: Mapping[str, str]) -> NoReader:
    if named:
        wanted = " and ".join(map(repr, named.values()))
        kind = f"a table whose header does not name {wanted}, with a title, abstract or text"
        return NoReader(name, kind, "Check the spelling in --column.")
    kind = "a table with no column named title, abstract or text"
    return NoReader(name, kind, "Name one, as in --column text=NAME.")
