"""Joins edges into events: each theme with each cause, nested without cycles."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from extract.encoder.labels import MODIFICATIONS
from extract.encoder.runtime import Node, Reading
from extract.events.edges import Candidates, Edge
from extract.events.roles import SELF_CONTAINED
from extract.grammar.modality import has_negative_word, is_hedged, is_negated
from extract.notes import Happening, Mention

_LEAST_MODALITY = 0.8
# Each theme goes with each cause at every level, so a long list could otherwise explode.
_MOST_PER_TRIGGER = 24


class _Choice(NamedTuple):
    role: str
    filler: Mention | Happening
    confidence: float

    @property
    def identity(self) -> object:
        return self.filler if isinstance(self.filler, Happening) else self.filler.entity.concept.id


def assemble(candidates: Candidates, edges: list[Edge], reading: Reading) -> list[Happening]:
    """Inner events come before those that hold them."""
    assembler = _Assembler(candidates, edges, reading)
    for trigger in candidates.triggers:
        assembler.happenings(trigger)
    built = [happening for group in assembler.built.values() for happening in group]
    held = {filler for happening in built for _, filler in happening.arguments}
    return [happening for happening in built if happening.arguments or happening in held]


class _Assembler:
    def __init__(self, candidates: Candidates, edges: list[Edge], reading: Reading) -> None:
        self._candidates, self._reading = candidates, reading
        self.built: dict[Node, list[Happening]] = {}
        self._edges: dict[Node, list[Edge]] = defaultdict(list)
        # The surest edges are kept, as far as they leave the nesting without a cycle.
        for edge in sorted(edges, key=lambda edge: -edge.confidence):
            if edge.trigger not in self._below(edge.target):
                self._edges[edge.trigger].append(edge)

    def _below(self, start: Node) -> set[Node]:
        seen: set[Node] = set()
        frontier = {start}
        while frontier := {e.target for node in frontier for e in self._edges.get(node, ())} - seen:
            seen |= frontier
        return seen

    def happenings(self, trigger: Node) -> list[Happening]:
        if trigger not in self.built:
            word = self._candidates.sentence.head(trigger)
            negation, speculation = self._reading.modalities(trigger.last)
            negated = is_negated(word) or (negation > _LEAST_MODALITY and has_negative_word(word))
            hedged = speculation > _LEAST_MODALITY or is_hedged(word)
            self.built[trigger] = [
                Happening(
                    str(trigger.kind),
                    trigger,
                    word,
                    [(role, filler) for role, filler, _ in chosen],
                    negated,
                    hedged,
                    min([self._candidates.triggers[trigger], *(c.confidence for c in chosen)]),
                )
                for chosen in islice(self._argument_sets(trigger), _MOST_PER_TRIGGER)
            ]
        return self.built[trigger]

    def _argument_sets(self, trigger: Node) -> Iterator[list[_Choice]]:
        choices: dict[str, list[_Choice]] = defaultdict(list)
        for choice in self._choices(trigger):
            choices[choice.role].append(choice)
        themes, causes = choices.pop("Theme", []), choices.pop("Cause", [])
        extras = [choice for group in choices.values() for choice in group]
        groups = [[theme] for theme in themes]
        if trigger.kind in ("Binding", "Dissociation"):
            groups = self._partners(themes, trigger) or groups
        if not groups and trigger.kind in SELF_CONTAINED:
            groups = [[]]
        for group, cause in product(groups, [[cause] for cause in causes] or [[]]):
            distinct = len({choice.identity for choice in (*group, *cause)}) == len(group + cause)
            if distinct and not _is_echo(trigger, group, cause):
                yield [*group, *cause, *extras]

    def _choices(self, trigger: Node) -> Iterator[_Choice]:
        """Each role's fillers, surest first, naming each concept or inner event once."""
        edges, seen = self._edges.get(trigger, []), set()
        for _, role, target, confidence in edges:
            # "Raises the expression of A" does not also raise A.
            inner = (e.target for e in edges if e.role == role and e.target.kind)
            if any(target in self._below(other) and self.happenings(other) for other in inner):
                continue
            fillers = self.happenings(target) if target.kind else self._candidates.mentions[target]
            for filler in fillers:
                sure = filler.confidence if isinstance(filler, Happening) else 1
                choice = _Choice(role, filler, min(confidence, sure))
                if (role, choice.identity) not in seen:
                    seen.add((role, choice.identity))
                    yield choice

    def _partners(self, themes: list[_Choice], trigger: Node) -> list[list[_Choice]]:
        """What binds what: the themes either side of the trigger, or else of a preposition."""
        placed = [(t.filler.node.first, t) for t in themes if isinstance(t.filler, Mention)]
        tokens = self._candidates.sentence.tokens
        joints = [token.i for token in tokens if token.lower_ in ("to", "with", "/", "-")]
        for joint in (trigger.first, *joints):
            left = [theme for place, theme in placed if place < joint]
            right = [theme for place, theme in placed if place > joint]
            if left and right:
                return [list(pair) for pair in product(left, right)]
        return [themes] if len(themes) == 2 else []


def _is_echo(trigger: Node, themes: list[_Choice], causes: list[_Choice]) -> bool:
    """That A brings about a phosphorylation by A adds nothing to the phosphorylation."""
    return trigger.kind == "Positive_regulation" and any(
        isinstance(theme.filler, Happening)
        and theme.filler.type in MODIFICATIONS
        and cause.filler in theme.filler.fillers("Cause")
        for theme, cause in product(themes, causes)
    )
