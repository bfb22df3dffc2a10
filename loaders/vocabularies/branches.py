"""Types a term by where it sits in its vocabulary, as `branches.tsv` says."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple


class Rule(NamedTuple):
    rank: int
    type: str
    semantic_types: tuple[str, ...]


class Branches:
    def __init__(self, tree_numbers: Mapping[str, Sequence[str]]) -> None:
        """`tree_numbers` are those of each MeSH heading, by which a rule may name a branch."""
        self._rules: dict[str, Rule] = {}
        lines = (files(__package__) / "branches.tsv").read_text("utf-8").splitlines()
        rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
        for rank, (type_, semantic_types, branches) in enumerate(rows):
            rule = Rule(rank, type_, tuple(semantic_types.split()))
            for branch in branches.split("|"):
                self._rules |= dict.fromkeys(tree_numbers.get(branch, [branch]), rule)

    def of_tree_numbers(self, numbers: Iterable[str]) -> Rule | None:
        return _first(map(self._narrowest, numbers))

    def of_ancestors(self, curies: Iterable[str]) -> Rule | None:
        return _first(map(self._rules.get, curies))

    def _narrowest(self, number: str) -> Rule | None:
        branches = (number[:length] for length in (*range(len(number), 0, -4), 1))
        return next(filter(None, map(self._rules.get, branches)), None)


def _first(candidates: Iterable[Rule | None]) -> Rule | None:
    rule = min(filter(None, candidates), default=None)
    return rule if rule and rule.type != "-" else None
