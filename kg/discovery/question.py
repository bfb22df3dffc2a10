"""A question's options, checked, and the part of a graph that they select."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kg import schema
from kg.ask import scope, terms
from kg.ask.results import Concept
from kg.discovery.arrays import Flags, flags
from kg.discovery.links import Links
from kg.discovery.mechanism import EFFECTS, mechanism, prevailing
from kg.discovery.novelty import Knowledge
from kg.discovery.rankers import ranker_called
from kg.discovery.results import Mechanism
from kg.discovery.shelf import Selection, literature_of
from kg.discovery.walks import Walker
from kg.errors import LitbridgeError
from kg.workspace import Snapshot

MOST_HOPS = 3

Names = str | Iterable[str] | None


@dataclass(frozen=True, kw_only=True)
class Options:
    """What every kind of discovery takes. docs/discovery.md describes each."""

    type: Names = None
    via: Names = None
    predicate: Names = None
    layer: Names = None
    since: int | None = None
    before: int | None = None
    exclude: Names = None
    reviews: bool = True
    min_support: int = 1
    descendants: bool = False
    within: str | None = None
    documents: Names = None
    effect: str | None = None
    top: int = 20
    hops: int = 1
    ranker: str = "learned"


class Question:
    """`ends` are the terms that the user starts from or aims at."""

    def __init__(self, snapshot: Snapshot, ends: Sequence[str], options: Options) -> None:
        _check(options)
        self.snapshot, self.options = snapshot, options
        self.notes: list[str] = []
        self.end = scope.limit(options.top)
        self.ranker = ranker_called(options.ranker)
        self.types = _chosen(schema.ENTITY_TYPES, options.type, "type")
        self._via = _chosen(schema.ENTITY_TYPES, options.via, "type")
        predicates = _chosen(schema.PREDICATES, options.predicate, "predicate")
        self._predicates = set().union(*map(schema.with_narrower, predicates))
        self.effect = scope.one_of(EFFECTS, options.effect, "effect") if options.effect else None

        self.ends = [self._resolve(term) for term in ends]
        merged = self.ends if options.descendants else []
        self.knowledge = Knowledge(snapshot, options.before, [end["id"] for end in merged])
        self.literature = literature_of(snapshot, self._selection(merged))

    def number(self, concept: Concept) -> int | None:
        """The concept's number, or else a note that says why it has none."""
        number = self.literature.number(concept["id"])
        if number is None:
            count = self.literature.documents.height
            self.notes.append(f"None of the {count:,} documents in use mentions {concept['name']}.")
        return number

    def identify(self, names: Iterable[str]) -> dict[str, str | None]:
        """The id of the graph's concept for each name, if it has one."""
        names = list(names)
        meanings = terms.meanings(self.snapshot, names, self.options.before)
        return {name: terms.identify(self.snapshot, name) or meanings.get(name) for name in names}

    @cached_property
    def allowed(self) -> Flags:
        """The concepts that are not excluded."""
        excluded: list[int] = []
        for term in listed(self.options.exclude):
            try:
                id = self._resolve(term)["id"]
            except LitbridgeError as error:
                self.notes.append(f"Nothing was excluded for {term!r}. {error}")
                continue
            if self.options.descendants:
                excluded += self.literature.corpus.below(id).tolist()
            elif (number := self.literature.number(id)) is not None:
                excluded.append(number)
        return ~flags(self.literature.size, excluded)

    def of_type(self, *choices: tuple[str, ...]) -> Flags:
        """The allowed concepts that are of one of the types in each choice that names any."""
        fitting = (self.literature.of_type(types) for types in choices if types)
        return np.asarray(np.logical_and.reduce([self.allowed, *fitting]))

    def walker(self, types: tuple[str, ...] = ()) -> Walker:
        links = Links(
            self.literature, self.options.min_support, self._predicates, bool(self.effect)
        )
        return Walker(links, self.ranker, self.of_type(self._via, types), self.options.hops)

    def mechanism(self, walker: Walker, route: Sequence[int]) -> Mechanism | None:
        """What follows from a path, unless another effect was asked for."""
        found = mechanism(self.literature, walker.links.edges, route)
        return found if found and self.effect in (None, found["effect"]) else None

    def conclusion(self, walker: Walker, best: Iterable[Sequence[int]]) -> Mechanism | None:
        """What follows from the best paths. Among hundreds, a misread claim would sign some."""
        return prevailing([found for route in best if (found := self.mechanism(walker, route))])

    def _resolve(self, term: str) -> Concept:
        try:
            return terms.resolve(self.snapshot, term, before=self.options.before)
        except LitbridgeError:
            # Papers may name several statins, and never the class.
            known = terms.in_vocabulary(self.snapshot, term)
            if not (known and self.options.descendants):
                raise
            return known[0]

    def _selection(self, merged: list[Concept]) -> Selection:
        options = self.options
        layers: tuple[str, ...] = ()
        if options.layer:
            held = scope.listing(self.snapshot).select("layer").unique().collect()["layer"]
            layers = _chosen(sorted(held), options.layer, "layer")
        return Selection(
            options.before,
            options.since,
            layers,
            options.reviews,
            options.within,
            None if options.documents is None else frozenset(listed(options.documents)),
            tuple((concept["id"], concept["name"], concept["type"]) for concept in merged),
        )


def listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def _chosen(choices: Sequence[str], names: Names, what: str) -> tuple[str, ...]:
    return tuple(scope.one_of(choices, name, what) for name in listed(names))


def _check(options: Options) -> None:
    if not 0 <= options.hops <= MOST_HOPS:
        raise LitbridgeError(f"hops is {options.hops}. A path has up to {MOST_HOPS} bridges.")
    if options.min_support < 1:
        raise LitbridgeError(f"min_support is {options.min_support}. Give 1 or more documents.")
    if options.since is not None and options.before is not None and options.since >= options.before:
        raise LitbridgeError(f"No year is {options.since} or later, and before {options.before}.")
