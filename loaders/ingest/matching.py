"""Which records with different ids are one paper: by DOI, and for one with no id by its title."""

from collections.abc import Iterable

import polars as pl
from rapidfuzz import fuzz, utils

from kg.records import Document

# The columns of a document that matching needs.
CLUES = {
    "id": pl.String,
    "doi": pl.String,
    "title": pl.String,
    "year": pl.Int32,
    "layer": pl.String,
}

# Out of 100, how much of the shorter of two texts must be in the longer.
_LEAST_LIKENESS = 80
_COMPARED_CHARACTERS = 3000
_ID = pl.col("id")


def by_doi(clues: pl.LazyFrame) -> dict[str, list[str]]:
    """Each PubMed id, with the id that is its DOI."""
    loose = clues.filter(_ID.str.starts_with("DOI:")).select("id", key=_ID)
    owners = clues.filter(_ID.str.starts_with("PMID:"))
    return _joined(loose, owners.select("id", key="DOI:" + pl.col("doi").str.to_lowercase()))


def by_title(clues: pl.LazyFrame) -> dict[str, list[str]]:
    """Each paper's id, with the id-less records of its layer that have its title and year."""
    letters = pl.col("title").str.normalize("NFKD").str.to_lowercase()
    letters = letters.str.replace_all(r"[^\p{L}\p{N}]", "").replace("", None)
    keyed = clues.select("id", key=pl.concat_str(letters, "year", "layer", separator=" "))
    owners = keyed.filter(_ID.str.contains("^(PMID|DOI|PMC|WOS|SCOPUS):"))
    return _joined(keyed.filter(_ID.str.starts_with("TEXT:")), owners)


def agreeing(owner: Document, others: Iterable[Document]) -> list[Document]:
    """Those that can be this paper, or none if they cannot all be."""
    others = [other for other in others if can_join(owner, other)]
    longest = max(others, key=lambda other: len(other.text), default=owner)
    return others if all(can_join(longest, other) for other in others) else []


def can_join(paper: Document, record: Document) -> bool:
    """With a DOI, the title or the abstract must agree: a meeting's abstracts may share one."""
    if record.id.startswith("DOI:") and _alike(paper.title, record.title):
        return True
    return _alike(_abstract(paper), _abstract(record))


def _joined(loose: pl.LazyFrame, owners: pl.LazyFrame) -> dict[str, list[str]]:
    """A key that two owners have names neither."""
    owners = owners.join(loose, on="key", how="semi").filter(pl.col("key").is_unique())
    pairs = owners.join(loose, on="key").group_by("id").agg(pl.col("id_right").sort())
    return dict(pairs.sort("id").collect().iter_rows())


def _abstract(document: Document) -> str:
    return document.text.removeprefix(document.title).strip()[:_COMPARED_CHARACTERS]


def _alike(one: str, other: str) -> bool:
    """Whether two texts say the same, or one is missing."""
    if one == other or not one or not other:
        return True
    # By words, since exports differ in section labels, copyright lines and where they cut.
    return fuzz.token_set_ratio(one, other, processor=utils.default_process) >= _LEAST_LIKENESS
