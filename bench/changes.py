"""Each way to change a graph, and the queries that come next."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp

from bench.commands import queries
from bench.costs import call, litbridge
from bench.figures import Figure, rounded
from bench.papers import add_copies
from bench.subjects import Subject, subjects
from litbridge import Graph

PAPERS = 100
NEXT = ("discover A", "neighbours", "search", "cypher: a concept's edges")


def measure(graph: Path) -> Iterator[Figure]:
    scratch, asked = Path(mkdtemp(dir=graph.parent)), subjects(graph)
    yield from _addition(graph, asked[0], scratch)
    yield from _corrections(Graph(graph), asked[len(asked) // 2])
    yield from _commands(graph, asked[len(asked) // 2], scratch)


def _addition(graph: Path, hub: Subject, scratch: Path) -> Iterator[Figure]:
    commands = {name: queries(hub, graph)[name] for name in NEXT}
    for arguments in commands.values():
        litbridge(*arguments).checked()
    alone = add_copies(scratch / "graph", PAPERS, source=graph).checked()
    addition = add_copies(graph, PAPERS).checked()
    summary = json.loads(addition.output)
    extracted = sum(summary[key] for key in ("added", "revised", "refreshed"))
    beside = f"{extracted} extracted; into an empty graph {rounded(alone.seconds)} s"
    yield addition.figure(f"build, adding {PAPERS} papers", beside)
    for name, arguments in commands.items():
        yield litbridge(*arguments).figure(f"  then {name}", at_most=15)


def _corrections(graph: Graph, subject: Subject) -> Iterator[Figure]:
    """Each is timed with the next `neighbours`, as in a click, and then taken back."""
    id, document = subject.id, subject.document
    graph.neighbours(id)
    for name, change in {
        "mark": lambda: graph.mark(id, subject.partner, starred=True),
        "reject": lambda: graph.reject(*subject.edge, document=document),
        "relink": lambda: graph.relink(id, subject.partner, document=document),
        "drop": lambda: graph.drop(subject.partner),
    }.items():
        cost = call(change)
        yield cost.figure(name, f"then neighbours {rounded(call(graph.neighbours, id).seconds)} s")
        for correction in graph.corrections():
            graph.undo(correction["id"])


def _commands(graph: Path, subject: Subject, scratch: Path) -> Iterator[Figure]:
    terms, claims = scratch / "terms.tsv", scratch / "PREDICATION.csv"
    terms.write_text("id\tname\ttype\nBENCH:1\tbenchmarkase\tgene\n")
    commands: dict[str, list[object]] = {
        "export semmeddb --around": ["export", "semmeddb", claims, "--around", subject.id],
        "import of that": ["import", claims],
        "remove": ["remove", subject.document],
        "vocab add": ["vocab", "add", terms],
        "vocab list": ["vocab", "list"],
        "vocab remove": ["vocab", "remove", terms.name],
        "queries": ["queries"],
    }
    for name, arguments in commands.items():
        yield litbridge(*arguments, "--graph", graph).figure(name)
