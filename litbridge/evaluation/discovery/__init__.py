"""Tests rankers on time slices of a graph, and fits the learned one on them."""

from collections.abc import Sequence
from pathlib import Path

from kg.discovery.model import shipped
from kg.discovery.rankers import learned
from kg.errors import LitbridgeError
from kg.export.files import replacing
from kg.workspace import Snapshot, Workspace
from litbridge.evaluation.discovery import fitting
from litbridge.evaluation.discovery.plot import svg
from litbridge.evaluation.discovery.scoring import Progress, Report, report
from litbridge.evaluation.discovery.slices import Slice


def evaluate(
    snapshot: Snapshot, cutoff: int, starts: int, plot: Path | None, progress: Progress
) -> Report:
    found = report(Slice(snapshot, cutoff), learned(shipped()), starts, progress)
    if plot:
        with replacing(plot) as draft_of:
            draft_of(plot).write(svg(found).encode())
    return found


def train(
    slices: Sequence[tuple[Path, int]], out: Path, *, starts: int, progress: Progress
) -> dict[str, Report]:
    """Write weights that are fitted on every slice.

    Each graph's first slice is also scored, with weights that are fitted on the other graphs.
    """
    if out.suffix != ".json":
        raise LitbridgeError(f"{out} must end in .json, by which --ranker knows a file.")
    snapshots = {graph.resolve(): Workspace(graph).snapshot() for graph, _ in slices}
    taught: dict[Path, list[fitting.Lessons]] = {graph: [] for graph in snapshots}
    first: dict[Path, tuple[str, Slice]] = {}
    for done, (given, cutoff) in enumerate(slices):
        progress("reading slices", done, len(slices))
        graph, name = given.resolve(), f"{given}:{cutoff}"
        cut = Slice(snapshots[graph], cutoff)
        lessons = fitting.lessons(cut, starts)
        if not lessons.bridges:
            raise LitbridgeError(f"{name} has no specific later link to learn from.")
        taught[graph].append(lessons)
        first.setdefault(graph, (name, cut))

    with replacing(out) as draft_of:
        draft_of(out).write(
            fitting.fit([each for own in taught.values() for each in own]).as_json().encode()
        )
    reports = {}
    for graph, (name, cut) in first.items():
        if others := [each for other, own in taught.items() if other != graph for each in own]:
            reports[name] = report(cut, learned(fitting.fit(others)), starts, progress)
    return reports
