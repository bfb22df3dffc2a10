"""How time and memory grow, from one SYNTHETIC graph to a larger one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.commands import queries
from bench.costs import Cost, litbridge, python
from bench.figures import Figure, rounded
from bench.subjects import subjects

MOST_MEGABYTES = 8000


def measure(sizes: Sequence[int], scratch: Path) -> Iterator[Figure]:
    graphs = [scratch / f"synthetic-{size}" for size in sizes]
    for graph, size in zip(graphs, sizes, strict=True):
        making = python("-m", "bench.synthetic", graph, size).checked()
        yield making.figure(f"generating {size:,} synthetic documents")
    yield from compare(graphs[0], graphs[1], factor=sizes[1] / sizes[0])


def compare(small: Path, large: Path, factor: float) -> Iterator[Figure]:
    hub = subjects(small)[0]
    for name in queries(hub, small):
        # A first run derives what no earlier command has.
        for label in (f"first {name}", name):
            few, many = (litbridge(*queries(hub, graph)[name]) for graph in (small, large))
            yield from _figures(label, few, many, factor)
    tables = [_gigabytes(graph / "derived") for graph in (small, large)]
    shards = f"from {rounded(tables[0])} GB; shards {rounded(_gigabytes(large / 'shards'))} GB"
    yield Figure("derived files on disk", tables[1], "GB", shards)


def _figures(name: str, small: Cost, large: Cost, factor: float) -> Iterator[Figure]:
    if small.failure or large.failure:
        yield Figure(name, None, "", small.failure or large.failure)
        return
    times = f"from {rounded(small.cpu)} to {rounded(large.cpu)} s"
    yield Figure(f"{name}: CPU", large.cpu / small.cpu, "times", times, at_most=factor)
    before = f"from {small.megabytes:,.0f} MB"
    yield Figure("  peak memory", large.megabytes, "MB", before, at_most=MOST_MEGABYTES)


def _gigabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*")) / 1e9
