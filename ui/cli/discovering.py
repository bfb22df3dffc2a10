"""The command that finds hypotheses."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from litbridge import Graph
from ui.cli.options import AsJson, Before, GraphFolder, Top
from ui.cli.output import emit, say


def _repeated(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=f"{help} May be repeated.")


def discover(
    a: Annotated[str, Argument(metavar="A", help="Where to start: a name, synonym or CURIE.")],
    c: Annotated[str | None, Argument(metavar="C", help="Where to end.")] = None,
    starts: Annotated[
        Path | None,
        Option("--from", metavar="FILE", help="Start from each line. The one term is then C."),
    ] = None,
    type: Annotated[
        list[str] | None, _repeated("T", "Only targets, or with C bridges, of this type.")
    ] = None,
    via: Annotated[list[str] | None, _repeated("T", "Only bridges of this type.")] = None,
    predicate: Annotated[
        list[str] | None, _repeated("P", "Only steps stated by this predicate or a narrower one.")
    ] = None,
    effect: Annotated[
        str | None, Option(metavar="E", help="Only paths whose signs give increase, or decrease.")
    ] = None,
    min_support: Annotated[
        int, Option(metavar="N", min=1, help="The documents that each step needs.")
    ] = 1,
    hops: Annotated[int, Option(metavar="N", help="The most bridges in a path, up to 3.")] = 1,
    novelty: Annotated[
        str,
        Option(
            metavar="N",
            help="What is new: unmentioned (no document has both), unstated (no claim links "
            "them), untried (no trial does) or any.",
        ),
    ] = "unmentioned",
    candidates: Annotated[
        Path | None, Option(metavar="FILE", help="Rank only the concepts on its lines.")
    ] = None,
    exclude: Annotated[list[str] | None, _repeated("TERM", "Leave this concept out.")] = None,
    descendants: Annotated[
        bool, Option("--descendants", help="A, C and each exclusion stand with their descendants.")
    ] = False,
    layer: Annotated[list[str] | None, _repeated("NAME", "Use only this layer.")] = None,
    since: Annotated[
        int | None, Option(metavar="YEAR", min=0, max=9999, help="Use this year and later ones.")
    ] = None,
    before: Before = None,
    no_reviews: Annotated[bool, Option("--no-reviews", help="Leave reviews out.")] = False,
    within: Annotated[
        str | None, Option(metavar="TEXT", help="Use only the documents that this search finds.")
    ] = None,
    ranker: Annotated[
        str,
        Option(
            metavar="R",
            help="learned, relatedness, jaccard, fisher, ltc, amw, adamic-adar, popularity, or a "
            ".json file from train-ranker.",
        ),
    ] = "learned",
    check_pubmed: Annotated[
        bool, Option("--check-pubmed", help="Ask PubMed how many papers name both ends.")
    ] = False,
    top: Top = 20,
    graph: GraphFolder = None,
    as_json: AsJson = False,
) -> None:
    """Rank what A may lead to, or the paths from A to C."""
    from ui.cli import findings

    options: dict[str, Any] = {
        "type": type,
        "via": via,
        "predicate": predicate,
        "effect": effect,
        "min_support": min_support,
        "hops": hops,
        "exclude": exclude,
        "descendants": descendants,
        "layer": layer,
        "since": since,
        "before": before,
        "reviews": not no_reviews,
        "within": within,
        "ranker": ranker,
        "top": top,
    }
    if starts is not None:
        if c is not None or candidates is not None or check_pubmed:
            raise BadParameter(
                "it takes one term, C, and neither --candidates nor --check-pubmed.",
                param_hint="--from",
            )
        screen = Graph(graph).discover_from(starts, a, **options)
        emit(screen, as_json, findings.screen)
        notes = screen["notes"]
    else:
        found = Graph(graph).discover(
            a, c, novelty=novelty, candidates=candidates, check_pubmed=check_pubmed, **options
        )
        view: Any = findings.hypotheses if c is None else findings.paths
        emit(found, as_json, view)
        notes = found.notes
    for note in notes:
        say(note)
