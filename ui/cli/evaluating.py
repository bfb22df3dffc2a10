"""The command that scores the extractor."""

from typing import Annotated

from typer import Argument, Option

from ui.cli.options import AsJson, Corpora
from ui.cli.output import emit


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
