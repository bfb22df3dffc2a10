"""What to tell someone whose graph is about one concept alone."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kg.ask.results import Concept


def advice(graph: Path, term: str, concept: Concept) -> str:
    """The next step, given what the graph's saved searches have fetched around the concept."""
    from loaders.services.saved import Saved

    bridges = [s for s in Saved.read(graph).searches if s.topic == concept["name"]]
    if not bridges:
        return (
            f"Add papers that do not mention it: `litbridge build --around {shlex.quote(term)}` "
            "fetches those on its bridges."
        )
    return (
        f"The bridges that were fetched for it ({len(bridges):,}) brought few other papers. Build "
        "again with a higher --bridges, or name better ones with --via."
    )
