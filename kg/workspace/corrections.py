"""Users' corrections, and the rows that each applies to.

A correction names what the text says, never a row: ids and offsets change with the weights.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import polars as pl

from kg.schema import SYMMETRIC
from kg.vocabulary.names import is_symbol
from kg.workspace.ledger import Ledger, Named

_UNLINKED = "litbridge:"
MOVES = pl.Schema(dict.fromkeys(("document", "entity", "concept", "target"), pl.String()))


@dataclass(frozen=True)
class Rejection:
    """A claim is wrong in a sentence, in a document or, with neither, everywhere.

    `names` are its ends as the sentence writes them. They find it again if it is linked otherwise.
    """

    subject: Named
    predicate: str
    object: Named
    negated: bool = False
    document: str | None = None
    sentence: str | None = None
    names: tuple[str, str] | None = None
    kind: Literal["claim"] = "claim"

    def covers(self, claim: Mapping[str, Any]) -> bool:
        if (claim["predicate"], claim["negated"]) != (self.predicate, self.negated):
            return False
        if self.document not in (None, claim["document"]):
            return False
        # Another model may cut sentences in other places.
        ours, theirs = self.sentence or "", claim["sentence"]
        if ours not in theirs and not (theirs and theirs in ours):
            return False
        ends = [(claim[end], claim[f"{end}_text"]) for end in ("subject", "object")]
        return self._links(*ends) or (self.predicate in SYMMETRIC and self._links(*ends[::-1]))

    def _links(self, subject: tuple[str, str], object: tuple[str, str]) -> bool:
        first, second = self.names or ("", "")
        return (subject[0] == self.subject.id or subject[1] == first) and (
            object[0] == self.object.id or object[1] == second
        )


@dataclass(frozen=True)
class Relink:
    """A `name` does not mean `concept`, but `target`, or else nothing at all.

    With no name, it moves every mention of the concept. With a document, it holds only there.
    With none, it holds whatever a later model links the name to, but it spares the `senses` that
    the name had besides. Even those it corrects in the documents that were `misread`.
    """

    concept: Named
    name: str | None
    target: Named | None
    document: str | None = None
    senses: tuple[str, ...] = ()
    misread: tuple[str, ...] = ()
    kind: Literal["name"] = "name"

    def covers(self, document: str, text: str | None, concept: str | None) -> bool:
        if self.document not in (None, document):
            return False
        if self.name is None:
            return concept == self.concept.id
        if text is None or _spelling(text) != _spelling(self.name):
            return False
        if self.document is not None:
            return True
        return concept is not None and (concept not in self.senses or document in self._misread)

    def sparing(self, mentions: pl.LazyFrame) -> "Relink":
        """With the name's other senses. It has only one in a document."""
        if self.name is None or self.document is not None:
            return self
        alike = mentions.filter(pl.col("text").str.to_lowercase() == self.name.lower())
        rows = alike.select("document", "text", "concept").unique().collect().rows()
        links = [(id, concept) for id, text, concept in rows if self.covers(id, text, concept)]
        senses = {concept for _, concept in links if not concept.startswith(_UNLINKED)}
        senses.discard(self.concept.id)
        misread = {id for id, concept in links if senses and concept == self.concept.id}
        misread -= {id for id, concept in links if concept in senses}
        return replace(self, senses=tuple(sorted(senses)), misread=tuple(sorted(misread)))

    @cached_property
    def _misread(self) -> frozenset[str]:
        return frozenset(self.misread)


Correction = Rejection | Relink

CORRECTIONS: Ledger[Correction] = Ledger("corrections", list[Correction])


def hand_on(root: Path, successors: Mapping[str, str]) -> None:
    """Make the corrections of some documents hold in those that take their places."""

    def renamed(correction: Correction) -> Correction:
        if successor := successors.get(correction.document or ""):
            return replace(correction, document=successor)
        if isinstance(correction, Relink):
            misread = {successors.get(id, id) for id in correction.misread}
            return replace(correction, misread=tuple(sorted(misread)))
        return correction

    if any(renamed(each) != each for each in CORRECTIONS.read(root)):
        with CORRECTIONS.editing(root) as records:
            records[:] = dict.fromkeys(map(renamed, records))


def moves(relinks: Sequence[Relink], mentions: pl.LazyFrame) -> pl.DataFrame:
    """The mentions that the relinks, applied in turn, give another concept or none."""
    concept = pl.col("concept")
    documents = [relink.document for relink in relinks if relink.document]
    everywhere = [relink for relink in relinks if not relink.document]
    tests = [
        (pl.col("document"), documents),
        (pl.col("text").str.to_lowercase(), [r.name.lower() for r in everywhere if r.name]),
        (concept, [r.concept.id for r in everywhere if not r.name]),
    ]
    is_suspect = pl.any_horizontal(False, *(of.is_in(values) for of, values in tests if values))
    suspects = mentions.filter(is_suspect).select("document", "entity", "concept", "text")
    # Most rows are alike but for their document, and are decided once.
    apart = [*documents, *(id for relink in everywhere for id in relink.misread)]
    rows = suspects.with_columns(
        scope=pl.when(pl.col("document").is_in(apart)).then("document").otherwise(pl.lit(""))
    ).collect()

    def target(document: str, text: str | None, concept: str | None) -> str | None:
        for relink in relinks:
            if relink.covers(document, text, concept):
                concept = relink.target.id if relink.target else None
        return concept

    cases = rows.select("scope", "text", "concept").unique()
    targets = pl.Series("target", [target(*case) for case in cases.iter_rows()], pl.String)
    return (
        rows.join(cases.with_columns(targets), on=cases.columns, nulls_equal=True)
        .filter(concept.ne_missing(pl.col("target")))
        .select(MOVES.names())
        .unique()
    )


def rejected(
    rejections: Sequence[Rejection], claims: pl.LazyFrame, mentions: pl.LazyFrame
) -> pl.DataFrame:
    """The claims that the rejections cover."""
    by_document = defaultdict(list)
    for rejection in rejections:
        by_document[rejection.document].append(rejection)
    everywhere = by_document.pop(None, [])
    ends = [end.id for rejection in everywhere for end in (rejection.subject, rejection.object)]
    # With one test, a scan skips the parts of a shard that cannot pass it.
    in_document = is_suspect = pl.col("document").is_in(list(by_document))
    if everywhere:
        is_suspect = in_document | pl.all_horizontal(pl.col("subject", "object").is_in(ends))
    suspects = claims.filter(is_suspect).collect()
    # Only a rejection in a document knows how the ends are written.
    named = with_names(suspects, mentions.filter(in_document))
    covered = [
        any(each.covers(claim) for each in (*by_document[claim["document"]], *everywhere))
        for claim in named.iter_rows(named=True)
    ]
    return suspects.filter(pl.Series(covered, dtype=pl.Boolean))


def with_names(claims: pl.DataFrame, mentions: pl.LazyFrame) -> pl.DataFrame:
    """The claims with `subject_text` and `object_text`: their ends as written."""
    theirs = mentions.filter(pl.col("document").is_in(claims["document"].unique().to_list()))
    written = theirs.select("document", "entity", "text").collect()
    for end in ("subject", "object"):
        names = written.rename({"entity": f"{end}_entity", "text": f"{end}_text"})
        claims = claims.join(
            names, on=["document", f"{end}_entity"], how="left", maintain_order="left"
        )
    return claims


def _spelling(name: str) -> str:
    """Letter case counts only in a symbol: "Rest" is "rest", but not "REST"."""
    return name if is_symbol(name) else name.lower()
