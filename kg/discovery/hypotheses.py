"""Open discovery: the concepts that A may lead to."""

from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np
import polars as pl

from kg.ask import scope
from kg.ask.results import Concept
from kg.discovery.arrays import Flags, flags
from kg.discovery.literature import Literature
from kg.discovery.novelty import NOVELTIES
from kg.discovery.outlook import Outlook
from kg.discovery.question import Names, Options, Question, listed
from kg.discovery.reasons import Reasons
from kg.discovery.relatedness import relatedness
from kg.discovery.results import Hypothesis, Results
from kg.discovery.walks import Walker
from kg.errors import LitbridgeError
from kg.workspace import Snapshot

BRIDGES = 10  # named for each hypothesis, and as many paths decide what follows for it
_BATCH = 500  # targets whose paths are in memory at once
# The share of its documents with which a graph is about one concept.
_ONE_TOPIC = 0.8
_NAMED = 10  # in a note


def hypotheses(
    snapshot: Snapshot,
    a: str,
    options: Options,
    novelty: str,
    candidates: Names,
    widening: Callable[[Concept], str],
) -> Results[Hypothesis]:
    """`widening` says how to add to a graph that is about one concept alone."""
    novelty = scope.one_of(NOVELTIES, novelty, "novelty")
    if options.hops == 0:
        raise LitbridgeError("hops is 0, but a hypothesis needs a bridge. Give 1, 2 or 3.")
    question = Question(snapshot, [a], options)
    start = question.number(question.ends[0])
    if start is None:
        return Results(notes=question.notes)
    walker = question.walker()
    outlook, walks = Outlook(walker.links, start, walker.bridges), walker.outwards(start)
    new = question.knowledge.targets(question.literature, start, novelty)
    targets = new & question.of_type(question.types) & _reached(question, walker, start, walks)
    if candidates is not None:
        targets &= _wanted(question, listed(candidates), new, targets)
    _note_one_topic(question, widening)
    if not targets.any():
        return Results(notes=question.notes)

    ranked = question.ranker.rank(outlook, np.flatnonzero(targets))[: question.end]
    batches = (_rows(question, walker, outlook, walks, each) for each in ranked.iter_slices(_BATCH))
    return Results(chain.from_iterable(batches), question.notes)


def _reached(question: Question, walker: Walker, start: int, walks: pl.DataFrame) -> Flags:
    """The concepts at the end of a path, even of one with no bridge."""
    size = question.literature.size
    reached = walker.links.reached(np.append(walks["end"], np.int32(start)))
    if not question.effect:
        return reached
    paths = _with_effect(question, walker, start, walker.arriving(walks, np.flatnonzero(reached)))
    return flags(size, paths["target"])


def _with_effect(
    question: Question, walker: Walker, start: int, paths: pl.DataFrame
) -> pl.DataFrame:
    routes = paths.select("target", "bridges").iter_rows()
    fits = (c != start and bool(question.mechanism(walker, (start, *via, c))) for c, via in routes)
    return paths.filter(pl.Series(fits, dtype=pl.Boolean))


def _rows(
    question: Question, walker: Walker, outlook: Outlook, walks: pl.DataFrame, ranked: pl.DataFrame
) -> Iterator[Hypothesis]:
    literature, knowledge, start = question.literature, question.knowledge, outlook.start
    targets = ranked["target"].to_numpy()
    paths = walker.arriving(walks, targets)
    if question.effect:
        paths = _with_effect(question, walker, start, paths)
    grouped = paths.group_by("target").agg(pl.col("bridges").head(BRIDGES), pl.len())
    trails = {target: (best, count) for target, best, count in grouped.iter_rows()}
    related = relatedness(literature, np.full_like(targets, start), targets)
    own = knowledge.members(question.ends[0]["id"])
    directs = knowledge.directs(own, literature.concepts["id"][targets])
    model = question.ranker.model
    why = list(Reasons(model.network, outlook).of(targets)) if model else [[] for _ in targets]
    for place, (target, score) in enumerate(ranked.select("target", "score").iter_rows()):
        best, count = trails.get(target, ([], 0))
        yield Hypothesis(
            concept=literature.concept(target),
            score=score,
            relatedness=round(float(related[place]), 4),
            bridges=[literature.concept(b) for b in list(dict.fromkeys(chain(*best)))[:BRIDGES]],
            bridge_count=count,
            direct=directs[place],
            mechanism=question.conclusion(walker, [(start, *via, target) for via in best]),
            reasons=why[place],
            pubmed=None,
        )


def _wanted(question: Question, names: list[str], new: Flags, targets: Flags) -> Flags:
    """The user's candidates. Notes say why any of them is not ranked."""
    literature = question.literature
    numbers = {name: literature.number(id or "") for name, id in question.identify(names).items()}
    held = {name: number for name, number in numbers.items() if number is not None}
    left_out = {
        "Not in the documents in use": [name for name in numbers if name not in held],
        "Not new (see --novelty)": [name for name, n in held.items() if not new[n]],
        "No path fits the question": [name for name, n in held.items() if new[n] > targets[n]],
    }
    for cause, these in left_out.items():
        if these:
            more = f" and {len(these) - _NAMED:,} more" if len(these) > _NAMED else ""
            question.notes.append(f"{cause}: {', '.join(these[:_NAMED])}{more}.")
    return flags(literature.size, list(held.values()))


def _note_one_topic(question: Question, widening: Callable[[Concept], str]) -> None:
    (concept,) = question.ends
    share = _share(question.literature, concept)
    if share < _ONE_TOPIC:
        return
    is_all = _share(question.knowledge.literature, concept) >= _ONE_TOPIC
    advice = widening(concept) if is_all else "Choose some that do not mention it as well."
    question.notes.append(
        f"{share:.0%} of the documents in use are about {concept['name']}, so there is "
        f"{'nothing' if share == 1 else 'little'} else to discover from. {advice}"
    )


def _share(literature: Literature, concept: Concept) -> float:
    """Of the documents, those that mention a concept or a descendant."""
    own = literature.held_by[literature.corpus.below(concept["id"])].indices
    return float(flags(literature.documents.height, own).mean())
