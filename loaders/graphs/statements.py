"""What a reader of another graph yields."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from kg import schema
from loaders.records import Skipped

# For a source that scores nothing. It is a convention, and no measurement.
_UNSCORED = 0.7
_PREDICATE = re.compile(r"(NEG_)?([A-Z_]+)(?:\(\w+\))?")
_PREDICATES = frozenset(schema.PREDICATES)


class End(NamedTuple):
    """A concept as its source knows it. `type` is an entity type or a UMLS semantic type."""

    ids: tuple[str, ...]
    name: str
    type: str


class Statement(NamedTuple):
    """`place` tells a paper's sentences apart, and `cue` is the source's own predicate."""

    source: str
    document: str
    place: str
    subject: End
    predicate: str
    object: End
    cue: str
    sign: int
    negated: bool = False
    hedged: bool = False
    confidence: float = _UNSCORED


class Sentence(NamedTuple):
    source: str
    document: str
    place: str
    text: str


class Paper(NamedTuple):
    """What a source knows of a paper. Several of these may each tell a part."""

    document: str
    year: int | None = None
    title: str | None = None


Item = Statement | Sentence | Paper | Skipped


@lru_cache(maxsize=256)
def predicate_of(label: str) -> tuple[str, bool] | None:
    """The predicate in `TREATS(INFER)` or `NEG_TREATS`, and whether it is negated."""
    match = _PREDICATE.fullmatch(label.strip().upper())
    return (match[2], bool(match[1])) if match and match[2] in _PREDICATES else None


def umls_ends(ids: list[str], names: list[str], semantic_type: str) -> Iterator[End]:
    """SemRep gives a CUI, a CUI with the genes that it may mean, or genes alone."""
    first, *others = ids
    if all(map(str.isdecimal, ids)):
        for gene, name in zip(ids, names + ids[len(names) :], strict=False):
            yield End((f"NCBIGene:{gene}",), name, "gene")
    elif re.fullmatch(r"[CD]\d{7}", first):  # D is for SemRep's own additions.
        genes = [f"NCBIGene:{gene}" for gene in others if gene.isdecimal()]
        yield End((f"UMLS:{first}", *(genes if len(genes) == 1 else ())), names[0], semantic_type)
    elif ":" in first:  # A CURIE, as in litbridge's own export.
        yield End((first,), names[0], semantic_type)
