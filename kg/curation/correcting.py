"""Making and undoing corrections. A snapshot applies them."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import polars as pl

from kg import schema
from kg.ask import resolve, scope
from kg.ask.terms import in_vocabulary
from kg.curation.marking import named
from kg.errors import LitbridgeError
from kg.workspace import Snapshot
from kg.workspace.caches import digest
from kg.workspace.corrections import (
    CORRECTIONS,
    Correction,
    Rejection,
    Relink,
    moves,
    rejected,
    with_names,
)
from kg.workspace.ledger import Named

Json = dict[str, Any]

_FOR_REBUILDS = ("names", "senses", "misread")


def corrections(graph: Path) -> list[Json]:
    """Every correction, oldest first."""
    return [_as_json(each) for each in CORRECTIONS.read(graph)]


def reject(
    snapshot: Snapshot,
    subject: str,
    predicate: str,
    object: str,
    *,
    document: str | None = None,
    sentence: str | None = None,
    negated: bool = False,
) -> Json:
    start, end = (named(resolve(snapshot, term)) for term in (subject, object))
    predicate = scope.one_of(schema.PREDICATES, predicate, "predicate")
    rejection = Rejection(start, predicate, end, negated, document, sentence)
    # Of `named`, so that a second tab which rejects the same claim makes no mistake.
    found = rejected([rejection], snapshot.named.claims, snapshot.mentions.clear())
    if found.is_empty():
        raise LitbridgeError(
            f"{document or 'This graph'} has no claim that {start.name} {predicate} {end.name}. "
            "Give it as `neighbours` lists it."
        )
    if document:
        claim = with_names(found.sort("id").head(1), snapshot.mentions).row(0, named=True)
        first, second = claim["subject_text"], claim["object_text"]
        if first and second:
            names = (first, second) if claim["subject"] == start.id else (second, first)
            rejection = replace(rejection, names=names)
    return _add(snapshot.root, rejection)


def relink(
    snapshot: Snapshot,
    concept: str,
    target: str | None,
    *,
    name: str | None = None,
    document: str | None = None,
) -> Json:
    """Move the concept's mentions to `target`, or drop them if there is none."""
    wrong = named(resolve(snapshot, concept))
    right = None if target is None else _target(snapshot, target)
    if right and right.id == wrong.id:
        raise LitbridgeError(f"That is already linked to {wrong.name}. Name another concept.")
    correction = Relink(wrong, name, right, document)
    if moves([correction], snapshot.mentions.filter(pl.col("concept") == wrong.id)).is_empty():
        as_name = f" as {name!r}" if name is not None else ""
        raise LitbridgeError(
            f"{document or 'This graph'} does not mention {wrong.name}{as_name}. "
            "Give the name as the text writes it."
        )
    return _add(snapshot.root, correction.sparing(snapshot.mentions))


def undo(graph: Path, id: str) -> Json:
    with CORRECTIONS.editing(graph) as records:
        undone = next((each for each in records if digest(each) == id), None)
        if undone is None:
            raise LitbridgeError(f"There is no correction {id!r}. It may be undone already.")
        records.remove(undone)
    return _as_json(undone)


def _target(snapshot: Snapshot, term: str) -> Named:
    """A concept of the graph, or else of the vocabulary: the right one may have no mention yet."""
    try:
        return named(resolve(snapshot, term))
    except LitbridgeError:
        if known := in_vocabulary(snapshot, term):
            return named(known[0])
        raise


def _add(graph: Path, correction: Correction) -> Json:
    with CORRECTIONS.editing(graph) as records:
        # Relinks apply in turn, so one that is made again must come last.
        records[:] = [*(each for each in records if each != correction), correction]
    return _as_json(correction)


def _as_json(correction: Correction) -> Json:
    shown = {key: value for key, value in asdict(correction).items() if key not in _FOR_REBUILDS}
    return {"id": digest(correction), **shown}
