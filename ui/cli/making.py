"""The commands that make, score and show the shipped lexicon and encoder."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from ui.cli.options import AsJson
from ui.cli.output import emit, plain, write

Corpora = Annotated[Path, Argument(metavar="DATA", help="The folder of annotated corpora.")]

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


def train(
    data: Corpora,
    out: Annotated[
        Path, Option(metavar="DIR", help="The folder for checkpoints and the exported weights.")
    ] = Path("litbridge-training"),
    base: Annotated[
        Path | None,
        Option(metavar="DIR", help="A BERT model, or weights, to start from.  [default: shipped]"),
    ] = None,
    recipe: Annotated[
        Path | None, Option(metavar="FILE", help="Which corpora to use, and how much of each.")
    ] = None,
    pieces: Annotated[
        int, Option(metavar="N", min=1, help="How many word pieces to train on.")
    ] = 6_000_000,
    threads: Annotated[
        int | None, Option(metavar="N", min=1, help="The most cores to use.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The random seed.")] = 0,
) -> None:
    """Train the encoder, or resume from a checkpoint. Needs the train extra."""
    from litbridge import training
    from ui.cli.progress import progress_bar

    with progress_bar() as show:
        weights = training.train(
            data,
            out,
            base=base,
            recipe=recipe,
            pieces=pieces,
            threads=threads,
            seed=seed,
            progress=lambda done, total, _losses: show("training", done, total),
        )
    write(plain(f"The weights are in {weights}. Set LITBRIDGE_WEIGHTS to that folder to use them."))


def evaluate(
    data: Corpora,
    names: Annotated[
        list[str] | None, Argument(metavar="BENCHMARK...", help="Which to run.  [default: all]")
    ] = None,
    split: Annotated[str, Option(metavar="NAME", help="dev or test.")] = "test",
    limit: Annotated[
        int | None, Option(metavar="N", min=1, help="The most documents of each benchmark.")
    ] = None,
    entities: Annotated[
        str, Option(metavar="MODE", help="What finds the entities: both, dictionary or model.")
    ] = "both",
    as_json: AsJson = False,
) -> None:
    """Score the extractor on annotated corpora."""
    from litbridge import evaluation
    from ui.cli import views
    from ui.cli.progress import progress_bar

    with progress_bar() as show:
        scores = evaluation.evaluate(
            data, names or (), split=split, limit=limit, mode=entities, progress=show
        )
    emit(scores, as_json, views.scores)
