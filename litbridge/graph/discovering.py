"""What follows from a graph."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from kg.errors import LitbridgeError
from litbridge.graph import widening
from litbridge.graph.building import Building
from litbridge.graph.folder import PathLike, expanded
from litbridge.graph.searches import Searches

if TYPE_CHECKING:
    from kg.discovery.results import Hypothesis, Path, Results, Screen
    from kg.progress import Listener
    from litbridge.evaluation.discovery.scoring import Report
    from litbridge.evaluation.discovery.term_pairs import Agreement

Terms = Iterable[str] | os.PathLike[str]

# Each is a request, and PubMed allows three a second.
_MOST_CHECKED = 200


class Discovering(Building, Searches):
    def discover(
        self,
        a: str,
        c: str | None = None,
        *,
        novelty: str = "unmentioned",
        candidates: Terms | None = None,
        check_pubmed: bool = False,
        **options: Any,
    ) -> Results[Hypothesis] | Results[Path]:
        """Rank the concepts that `a` may lead to or, given `c`, the paths from `a` to `c`.

        The `options` are type, via, predicate, effect, min_support, hops, exclude, descendants,
        layer, since, before, reviews, within, documents, ranker and top. `candidates` are terms,
        or the `pathlib.Path` of a file of them. The list has `notes` to be read with it.
        """
        if c is None:
            return self._hypotheses(a, novelty, candidates, check_pubmed, options)
        if candidates is not None:
            raise LitbridgeError("Candidates are targets to rank. Give them, or C, but not both.")
        return self._paths(a, c, check_pubmed, options)

    def discover_from(self, starts: Terms, c: str, **options: Any) -> Screen:
        """How each of many starts is linked to `c`, and the bridges that several of them share."""
        from kg.discovery import Options, screen

        with self._workspace().reading() as snapshot:
            return screen(snapshot, _terms(starts), c, Options(**options))

    def evaluate_discovery(
        self,
        cutoff: int,
        *,
        starts: int = 200,
        plot: PathLike | None = None,
        progress: Listener = lambda *_: None,
    ) -> Report:
        """How well each ranker foresees the links made from `cutoff` on. `plot` is an SVG file."""
        from litbridge.evaluation.discovery import evaluate

        with self._workspace().reading() as snapshot:
            return evaluate(snapshot, cutoff, starts, expanded(plot) if plot else None, progress)

    def evaluate_relatedness(self, files: Iterable[PathLike]) -> list[Agreement]:
        """How well relatedness agrees with the scores that each file gives to pairs of terms."""
        from litbridge.evaluation.discovery.term_pairs import agreement

        with self._workspace().reading() as snapshot:
            return [agreement(snapshot, expanded(file)) for file in files]

    def _hypotheses(
        self,
        a: str,
        novelty: str,
        candidates: Terms | None,
        check_pubmed: bool,
        options: dict[str, Any],
    ) -> Results[Hypothesis]:
        from kg.discovery import Options, hypotheses

        with self._workspace().reading() as snapshot:
            wanted = None if candidates is None else _terms(candidates)
            advice = partial(widening.advice, self.path, a)
            found = hypotheses(snapshot, a, Options(**options), novelty, wanted, advice)
        if check_pubmed and found:
            ids = [row["concept"]["id"] for row in found[:_MOST_CHECKED]]
            for row, count in zip(found, self.check_pubmed(a, ids), strict=False):
                row["pubmed"] = count
            if len(found) > _MOST_CHECKED:
                found.notes.append(f"Only the first {_MOST_CHECKED} were looked up in PubMed.")
        return found

    def _paths(self, a: str, c: str, check_pubmed: bool, options: dict[str, Any]) -> Results[Path]:
        from kg.discovery import Options, paths

        with self._workspace().reading() as snapshot:
            found = paths(snapshot, a, c, Options(**options))
        if check_pubmed:
            (count,) = self.check_pubmed(a, [c])
            found.notes.append(f"Papers in PubMed that name both: {count:,}.")
        return found


def _terms(given: Terms) -> list[str]:
    """A file has a term at the start of each line, up to any tab. `#` begins a comment line."""
    if isinstance(given, os.PathLike):
        from loaders.opening import opened, printable

        with opened(expanded(given)) as file:
            lines = [printable(line) for line in file.lines() if not line.startswith("#")]
        given = [line.partition("\t")[0] for line in lines]
    return [term.strip() for term in ([given] if isinstance(given, str) else given) if term.strip()]
