"""A small example that needs no download. Every text in it is synthetic: written for the
example by a language model, and a report of no real study or person."""

from collections.abc import Callable
from pathlib import Path

from litbridge.graph import Graph
from loaders.ingest import Progress

# No document names both: Swanson's question of 1986.
QUESTION = ("fish oil", "Raynaud disease")

ABSTRACTS = Path(__file__).with_name("synthetic_abstracts.jsonl")


def build(graph: Path, progress: Callable[[Progress], None] | None = None) -> None:
    # So few documents take less time than starting more workers would.
    Graph(graph).build(ABSTRACTS, workers=1, progress=progress)
