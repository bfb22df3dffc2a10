"""The first command that a new user runs."""

import json
import shlex
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from litbridge import Graph
from ui.cli.options import AsJson
from ui.cli.output import counted, plain, write

_HYPOTHESES = 5
_PATHS = 3


def demo(
    graph: Annotated[
        Path,
        # Never LITBRIDGE_GRAPH: synthetic text must not land in a real graph unasked.
        Option(metavar="DIR", help="Where to build it."),
    ] = Path("litbridge-demo"),
    as_json: AsJson = False,
) -> None:
    """Build the bundled, synthetic example and print hypotheses."""
    from litbridge.demo import QUESTION, build
    from ui.cli import findings
    from ui.cli.layout import paragraph
    from ui.cli.progress import progress_bar

    built = Graph(graph)
    with progress_bar() as show:
        build(built.path, progress=lambda progress: show(*progress))
    a, c = QUESTION
    status = built.status()
    hypotheses: Any = built.discover(a, top=_HYPOTHESES)
    paths: Any = built.discover(a, c, top=_PATHS)
    if as_json:
        write(json.dumps({"graph": status, "hypotheses": hypotheses, "paths": paths}))
        return

    def heading(text: str) -> None:
        paragraph()
        paragraph((text, "bold"))
        paragraph()

    paragraph(
        f"{built.path} holds {counted(status['documents'], 'document')} and "
        f"{counted(status['claims'], 'claim')}. The example's texts are synthetic: cite none."
    )
    heading(f"What might {a} be connected to, though no document mentions both?")
    findings.hypotheses(hypotheses)
    heading(f"How might {a} lead to {c}?")
    findings.paths(paths)
    heading("Try next:")
    query = "MATCH (a)-[r:TREATS]->(b) RETURN a.name, b.name, r.support"
    for words in (["neighbours", a], ["discover", c], ["cypher", query], ["explore"]):
        write("  " + plain(shlex.join(["litbridge", *words, "--graph", str(graph)])))
    write("  litbridge build pubmed-export.txt   # yours, from PubMed: Save, Format: PubMed")
