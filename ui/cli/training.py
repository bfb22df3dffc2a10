"""The command that trains the encoder."""

from pathlib import Path
from typing import Annotated

from typer import Option

from litbridge import training
from ui.cli.options import Corpora
from ui.cli.output import plain, write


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
    adapt: Annotated[
        int,
        Option(
            metavar="N", min=0, help="First adapt the base to the text, on so many word pieces."
        ),
    ] = 0,
    units: Annotated[
        int | None,
        Option(metavar="N", min=1, help="First prune each feed-forward layer to so many units."),
    ] = None,
    pieces: Annotated[
        int, Option(metavar="N", min=1, help="How many word pieces to train on.")
    ] = training.PIECES,
    threads: Annotated[
        int | None, Option(metavar="N", min=1, help="The most cores to use.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The random seed.")] = 0,
) -> None:
    """Train the encoder, or resume from a checkpoint. Needs the train extra."""
    from ui.cli.progress import progress_bar

    with progress_bar() as show:
        weights = training.train(
            data,
            out,
            base=base,
            recipe=recipe,
            adapt=adapt,
            units=units,
            pieces=pieces,
            threads=threads,
            seed=seed,
            progress=lambda stage, done, total, _losses: show(stage, done, total),
        )
    write(plain(f"The weights are in {weights}. Set LITBRIDGE_WEIGHTS to that folder to use them."))
