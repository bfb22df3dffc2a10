"""The process that reads the files and writes the shards, in a small build and a large one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bench import papers
from bench.build import WORKER_MEGABYTES
from bench.costs import python
from bench.figures import Figure, rounded


def measure(paths: Sequence[Path], sizes: Sequence[int], scratch: Path) -> Iterator[Figure]:
    everything = papers.shuffled(paths)
    for size in sizes:
        file = papers.write(sample := everything[:size], scratch / f"papers-{size}.jsonl")
        build = python("-m", "bench.stand_in", file, scratch / f"stand-in-{size}").checked()
        writer = max(peaks[0] for peaks in build.samples)
        worker = max(max(peaks[1:], default=0) for peaks in build.samples)
        each = rounded(1000 * float(build.output) / len(sample))
        beside = f"CPU {each} ms a paper; the stand-in's worker {worker:,.0f} MB"
        name = f"the writer's peak memory, {len(sample):,} papers"
        yield Figure(name, writer, "MB", beside, at_most=WORKER_MEGABYTES)
