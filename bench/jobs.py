"""The commands that go through a whole graph."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp

from bench.costs import litbridge
from bench.figures import Figure
from kg.workspace import Workspace

FORMATS = ("kgx", "neo4j", "graphml", "semmeddb", "bioc", "pubtator", "brat")


def measure(graph: Path) -> Iterator[Figure]:
    yield litbridge("status", "--check", "--graph", graph).figure("status --check")
    for format in FORMATS:
        folder = Path(mkdtemp(dir=graph.parent))
        yield litbridge("export", format, folder / "out", "--graph", graph).figure(
            f"export {format}"
        )
        shutil.rmtree(folder)
    years = Workspace(graph).snapshot().documents.select("year")
    cutoff = int(years.quantile(0.75).collect().item())
    evaluation = litbridge("evaluate", "discovery", "--cutoff", cutoff, "--graph", graph)
    yield evaluation.figure(f"evaluate discovery --cutoff {cutoff}")
