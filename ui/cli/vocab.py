"""The commands that show and compile the lexicon."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from ui.cli.options import AsJson, Corpora
from ui.cli.output import emit

vocab = Typer(help="Look into the lexicon, or compile it.")


@vocab.command()
def show(
    term: Annotated[str, Argument(metavar="TERM", help="A name, synonym or CURIE.")],
    as_json: AsJson = False,
) -> None:
    """Show the concepts that a term may stand for, best first."""
    from litbridge.vocabulary import concepts_called
    from ui.cli import views

    emit(concepts_called(term), as_json, views.concepts)


@vocab.command()
def compile(
    sources: Annotated[
        Path, Argument(metavar="SOURCES", help="The folder that holds the source vocabularies.")
    ],
    out: Annotated[Path, Argument(metavar="OUT", help="The folder to write the lexicon to.")],
    as_json: AsJson = False,
) -> None:
    """Compile the lexicon, and count its concepts by type."""
    from litbridge.lexicon import compile_lexicon
    from ui.cli import views

    emit(compile_lexicon(sources, out), as_json, views.facts)


@vocab.command()
def count(
    data: Corpora,
    out: Annotated[Path, Argument(metavar="OUT", help="The file to write the counts to.")],
    as_json: AsJson = False,
) -> None:
    """Count which concept each name stands for in the training corpora."""
    from litbridge.lexicon.name_counts import count_names
    from ui.cli import views

    emit(count_names(data, out), as_json, views.facts)
