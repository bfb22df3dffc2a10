"""A whole build of real abstracts: on one core beside bert-base, and with two workers."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench import papers
from bench.costs import Cost, litbridge, python
from bench.figures import Figure, rounded
from bench.machine import has_vnni, instructions

WORKER_MEGABYTES = 1000


def measure(paths: Sequence[Path], count: int, scratch: Path) -> Iterator[Figure]:
    sample = papers.with_abstracts(papers.shuffled(paths))[:count]
    file = papers.write(sample, scratch / "abstracts.jsonl")

    def build(workers: int) -> Cost:
        options = ("--graph", scratch / f"workers-{workers}", "--workers", workers, "--json")
        return litbridge("build", file, *options, cores=workers).checked()

    one = build(1)
    added = json.loads(one.output)["added"]
    characters = sum(len(paper.text) for paper in sample) // len(sample)
    took = f"{added:,} of {characters:,} characters in {one.seconds:.0f} s, CPU {one.cpu:.0f} s"
    yield Figure("build on one core, abstracts", added / one.seconds, "a second", took)
    yield from _memory(one)
    stored = sum(file.stat().st_size for file in scratch.glob("workers-1/shards/*/*"))
    yield Figure("shards on disk, an abstract", stored / added / 1000, "kB")

    name, bert = "build / one bert-base pass", python("-m", "bench.bert", scratch / "workers-1")
    if bert.failure:
        yield bert.figure(name)
    else:
        seconds = float(bert.output)
        rate = f"bert-base {rounded(added / seconds)} a second, with {instructions()}"
        yield Figure(name, seconds / one.seconds, "times", rate, at_least=15 if has_vnni() else 10)

    if len(os.sched_getaffinity(0)) > 1:
        two = build(2)
        rate = f"{rounded(added / two.seconds)} a second, {two.megabytes:,.0f} MB in all"
        yield Figure("two workers / one", one.seconds / two.seconds, "times", rate, at_least=1.8)


def _memory(build: Cost) -> Iterator[Figure]:
    largest = [max(sample) for sample in build.samples]
    early = f"{max(largest[: len(largest) // 4 + 1]):,.0f} MB after a quarter of the build"
    beside = f"{early}; {build.megabytes:,.0f} MB in all"
    yield Figure("peak memory of a process", max(largest), "MB", beside, at_most=WORKER_MEGABYTES)
