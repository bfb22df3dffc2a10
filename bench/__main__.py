"""Measure litbridge, and print each figure beside its baseline and target."""

import shutil
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import build, growth, machine, start, writing
from bench.figures import Figure, heading

Part = Callable[[], Iterator[Figure]]

ON_PAPERS = ("build", "writing")
# In this order, those that change a graph come after those that only read it.
ON_GRAPHS = ("commands", "calls", "explorer", "jobs", "changes", "sync")
PARTS = ("start", *ON_PAPERS, *ON_GRAPHS, "growth")


def parse() -> Namespace:
    parser = ArgumentParser("python -m bench", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all that can run")
    add("--papers", type=Path, action="append", help="a file or folder, for build and writing")
    add("--graph", type=Path, action="append", help="a graph, of which a copy is measured")
    add("--scale", type=float, default=1, help="multiplies each number of documents")
    options = parser.parse_args()
    lacking = (
        dict.fromkeys(ON_PAPERS * (not options.papers), "--papers")
        | dict.fromkeys(["sync"] * (not environ.get("NEO4J_URI")), "NEO4J_URI")
        | dict.fromkeys(ON_GRAPHS * (not options.graph), "--graph")
    )
    for name in options.parts:
        if name not in PARTS:
            parser.error(f"there is no part called {name}")
        if name in lacking:
            parser.error(f"{name} needs {lacking[name]}")
    options.parts = options.parts or [name for name in PARTS if name not in lacking]
    return options


def parts(options: Namespace, scratch: Path) -> Iterator[tuple[str, Part]]:
    def scaled(*sizes: int) -> list[int]:
        return [max(round(size * options.scale), 1) for size in sizes]

    alone = {
        "start": partial(start.measure, scratch),
        "build": partial(build.measure, options.papers, scaled(3000)[0], scratch),
        "writing": partial(writing.measure, options.papers, scaled(10_000, 100_000), scratch),
    }
    yield from ((name, part) for name, part in alone.items() if name in options.parts)
    if names := [name for name in ON_GRAPHS if name in options.parts]:
        for number, graph in enumerate(options.graph):
            copy = scratch / f"graph-{number}"
            shutil.copytree(graph, copy, ignore=shutil.ignore_patterns("derived"))
            for name in names:
                yield f"{name}: {graph.name}", partial(import_module(f"bench.{name}").measure, copy)
    if "growth" in options.parts:
        yield "growth", partial(growth.measure, scaled(100_000, 1_000_000), scratch)


def figures(part: Part) -> Iterator[Figure]:
    """A part that fails does not stop the others."""
    try:
        yield from part()
    except Exception as error:
        yield Figure("the rest of this part", None, "", repr(error))


def main() -> int:
    options, failed = parse(), False
    print(machine.describe())
    with TemporaryDirectory(prefix="litbridge-bench-") as scratch:
        for title, part in parts(options, Path(scratch)):
            began = time.monotonic()
            print(f"\n{heading(title)}", flush=True)
            for figure in figures(part):
                print(figure, flush=True)
                failed |= figure.value is None
            print(f"(this part took {time.monotonic() - began:.0f} s)", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main())
