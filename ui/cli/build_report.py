"""What a build did, for people to read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from ui.cli.layout import paragraph
from ui.cli.output import counted, plain, write

if TYPE_CHECKING:
    from litbridge import Graph
    from litbridge.graph.building import Built
    from loaders.services.news import Change

_COUNTS: Final = ("revised", "refreshed", "unchanged", "removed", "superseded", "lost")
_MOST_SHOWN = 10


def show(built: Built, graph: Graph) -> None:
    others = {kind: built[kind] for kind in _COUNTS}
    rest = [f"{n:,} {key}" for key, n in (others | {"skipped": len(built["skipped"])}).items() if n]
    write(", ".join([f"{counted(built['added'], 'document')} added", *rest]) + ".")
    status = graph.status()
    held = [counted(status[key], key[:-1]) for key in ("documents", "concepts", "claims", "events")]
    write(plain(f"{graph.path} holds {', '.join(held[:-1])} and {held[-1]}."))
    if changes := built["changes"]:
        _changes("Starred hypotheses that a paper now asserts", changes["confirmed"])
        _changes("Contradicted edges", changes["contradicted"])
        _changes("New edges", changes["new_edges"])


def _changes(heading: str, changes: list[Change]) -> None:
    paragraph()
    paragraph((f"{heading}: {len(changes):,}", "bold"))
    for change in changes[:_MOST_SHOWN]:
        edge = f"{change['subject']['name']} {change['predicate']} {change['object']['name']}"
        paragraph(edge, (f" ({counted(change['documents'], 'new document')})", "dim"), indent=2)
        evidence = change["evidence"][0]
        paragraph(evidence["sentence"], (f" ({evidence['document']})", "dim"), indent=4)
    if len(changes) > _MOST_SHOWN:
        paragraph(f"And {len(changes) - _MOST_SHOWN:,} more, which --json lists.", indent=2)
