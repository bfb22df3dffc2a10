"""The commands that need no graph, each beside the imports that it cannot do without."""

from collections.abc import Iterator
from pathlib import Path

from bench.costs import litbridge, median, python
from bench.figures import Figure, rounded

SENTENCE = "Aspirin inhibits PTGS1 in human platelets."
TIMES = 3


def measure(scratch: Path) -> Iterator[Figure]:
    for name, arguments, library, target in (
        ("--help", ["--help"], "typer", 0.3),
        ("annotate one sentence", ["annotate"], "spacy", 3),
        ("vocab lookup", ["vocab", "lookup", "aspirin"], "numpy", 1.5),
    ):
        cost = median([litbridge(*arguments, stdin=SENTENCE) for _ in range(TIMES)])
        # As where torch is not installed: spaCy would import it, and litbridge has no need to.
        floor = python("-c", f"import sys; sys.modules['torch'] = None; import {library}").checked()
        yield cost.figure(name, f"importing {library} {rounded(floor.seconds)} s", target)
    yield litbridge("demo", "--graph", scratch / "demo").figure("demo")
