"""The commands that score the extractor, and discovery on a user's own graph."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, Typer
from typer.core import TyperGroup

from litbridge import Graph
from ui.cli.options import AsJson, Corpora, GraphFolder
from ui.cli.output import emit, say

Starts = Annotated[int, Option(metavar="N", min=1, help="The most concepts to start from.")]


class _ExtractionByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = args and args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["extraction", *args])


evaluate = Typer(
    cls=_ExtractionByDefault,
    rich_markup_mode=None,
    help="Score extraction or discovery. `evaluate DATA` is `evaluate extraction DATA`.",
)


@evaluate.command()
def extraction(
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


@evaluate.command()
def discovery(
    cutoff: Annotated[
        int, Option(metavar="YEAR", min=0, max=9999, help="The first year to foresee.")
    ],
    starts: Starts = 200,
    plot: Annotated[
        Path | None,
        Option(metavar="FILE", help="Where to draw it.  [default: GRAPH/discovery-YEAR.svg]"),
    ] = None,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Test how well each ranker foresees your graph's later links from its earlier documents."""
    from ui.cli import reports
    from ui.cli.progress import progress_bar

    tested = Graph(graph)
    plot = plot or tested.path / f"discovery-{cutoff}.svg"
    with progress_bar() as show:
        report = tested.evaluate_discovery(cutoff, starts=starts, plot=plot, progress=show)
    emit(report, as_json, reports.foresight)
    say(f"The plot is in {plot}.")


@evaluate.command()
def relatedness(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Rows of two terms and a score, with tabs.")
    ],
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Compare your graph's relatedness with people's scores for pairs of terms."""
    from ui.cli import reports

    emit(Graph(graph).evaluate_relatedness(files), as_json, reports.agreements)


def train_ranker(
    slices: Annotated[
        list[str], Argument(metavar="GRAPH:YEAR...", help="A graph's folder, and a cut-off.")
    ],
    out: Annotated[Path, Option(metavar="FILE", help="The .json file for the weights.")],
    starts: Starts = 200,
    as_json: AsJson = False,
) -> None:
    """Fit the learned ranker on time slices, and test it on each graph when that is left out."""
    from litbridge.evaluation.discovery import train
    from ui.cli import reports
    from ui.cli.progress import progress_bar

    with progress_bar() as show:
        held_out = train(list(map(_slice, slices)), out, starts=starts, progress=show)
    if held_out or as_json:
        emit(held_out, as_json, reports.held_out)
    say(f"Use the weights with `litbridge discover --ranker {out}`.")


def _slice(text: str) -> tuple[Path, int]:
    graph, _, year = text.rpartition(":")
    if not graph or not year.isdecimal() or len(year) > 4:
        raise BadParameter(f"{text!r} is not GRAPH:YEAR.")
    return Path(graph), int(year)
