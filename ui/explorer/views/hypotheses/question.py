"""A graph with the page's filters. It needs no tab, so a download can still ask it."""

from dataclasses import dataclass, field
from typing import Any

from kg.discovery import MOST_HOPS
from litbridge import Graph

Json = dict[str, Any]


@dataclass(frozen=True)
class Question:
    """Of the keywords of `discover`, `evidence` chooses the steps and `ends` the targets."""

    graph: Graph
    evidence: Json = field(default_factory=dict)
    ends: Json = field(default_factory=dict)

    def targets(self, a: str, top: int) -> Any:
        return self.graph.discover(a, top=top, **self.evidence, **self.ends)

    def paths(self, a: str, c: str, top: int) -> Any:
        return self.graph.discover(a, c, top=top, **self.evidence)

    def starts(self, names: list[str], c: str) -> Any:
        return self.graph.discover_from(names, c, **self.evidence)

    def spellings(self, paths: list[Any]) -> dict[str, dict[str, str]]:
        """How the documents that these paths quote write their concepts."""
        concepts = {concept["id"] for path in paths for concept in path["path"]}
        return self.graph.spellings(concepts, quoted(paths))

    def marks(self) -> dict[tuple[str, str], Json]:
        return {(mark["a"]["id"], mark["c"]["id"]): mark for mark in self.graph.marks()}


class Unfiltered(Question):
    """For marks, which were made under any filters: it takes as many bridges as a pair needs."""

    def paths(self, a: str, c: str, top: int) -> Any:
        found = (self.graph.discover(a, c, top=top, hops=n + 1) for n in range(MOST_HOPS))
        return next(filter(None, found), [])


def quoted(paths: list[Any]) -> list[str]:
    steps = [step for path in paths for step in path["steps"]]
    return [item["document"] for step in steps for item in step["evidence"] + step["against"]]
