"""Stars, notes and dismissals. They are no part of a snapshot, so they invalidate nothing."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from kg.ask import resolve
from kg.ask.results import Concept
from kg.workspace import Snapshot
from kg.workspace.ledger import Ledger, Named


@dataclass(frozen=True)
class Mark:
    """What a user thinks of the hypothesis that `a` leads to `c`."""

    a: Named
    c: Named
    starred: bool = False
    dismissed: bool = False
    note: str = ""


_MARKS: Ledger[Mark] = Ledger("marks", list[Mark])


def marks(graph: Path) -> list[dict[str, Any]]:
    """Every mark, oldest first."""
    return [asdict(each) for each in _MARKS.read(graph)]


def starred(graph: Path) -> list[tuple[str, str]]:
    """The ids of A and C of each starred hypothesis."""
    return [(each.a.id, each.c.id) for each in _MARKS.read(graph) if each.starred]


def mark(
    snapshot: Snapshot,
    a: str,
    c: str,
    *,
    starred: bool | None = None,
    dismissed: bool | None = None,
    note: str | None = None,
) -> dict[str, Any]:
    """Change what is given and keep the rest. A star ends a dismissal, and a dismissal a star."""
    given = {"starred": starred, "dismissed": dismissed, "note": note}
    changes: dict[str, Any] = {"starred": False} if dismissed else {}
    changes |= {"dismissed": False} if starred else {}
    changes |= {field: value for field, value in given.items() if value is not None}
    # A mark can still be changed when the graph has lost its concepts.
    known = {end.id: end for each in _MARKS.read(snapshot.root) for end in (each.a, each.c)}
    start, goal = (known.get(term) or named(resolve(snapshot, term)) for term in (a, c))
    with _MARKS.editing(snapshot.root) as records:
        held = {(each.a.id, each.c.id): each for each in records}
        pair = start.id, goal.id
        held[pair] = replace(held.get(pair) or Mark(start, goal), **changes)
        records[:] = [each for each in held.values() if each != Mark(each.a, each.c)]
    return asdict(held[pair])


def named(concept: Concept) -> Named:
    return Named(concept["id"], concept["name"], concept["type"])
