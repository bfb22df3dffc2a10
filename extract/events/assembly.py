"""Joins edges into events: each theme with each cause, nested without cycles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from extract.encoder.runtime import Node, Reading
from extract.events.binding import partners
from extract.events.edges import Candidates, Edge
from extract.events.modality import mark
from extract.events.roles import MODIFYING, PROCESSES, SELF_CONTAINED
from extract.notes import Happening, Mention

_LEAST = 0.4
_LEAST_ALONE = 0.5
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
    assembler = _Assembler(candidates, edges)
    for trigger in candidates.triggers:
        assembler.happenings(trigger)
    built = [happening for group in assembler.built.values() for happening in group]
    held = {filler for happening in built for _, filler in happening.arguments}
    mark(built, candidates.sentence, reading)
    return [
        happening
        for happening in built
        if happening.arguments
        or happening in held
        or (happening.type in PROCESSES and happening.confidence >= _LEAST_ALONE)
    ]


class _Assembler:
    def __init__(self, candidates: Candidates, edges: list[Edge]) -> None:
        self._candidates = candidates
        self._head = candidates.sentence.head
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
            sets = islice(self._argument_sets(trigger), _MOST_PER_TRIGGER)
            made = (self._happening(trigger, chosen) for chosen in sets)
            self.built[trigger] = [each for each in made if each.confidence >= _LEAST]
        return self.built[trigger]

    def _happening(self, trigger: Node, chosen: list[_Choice]) -> Happening:
        """An event is as sure as its weakest link, so depth alone rules nothing out."""
        sure = self._candidates.triggers[trigger]
        links = [sure * c.confidence for c in chosen if c.role in ("Theme", "Cause")]
        inner = [c.filler.confidence for c in chosen if isinstance(c.filler, Happening)]
        arguments = [(role, filler) for role, filler, _ in chosen]
        confidence = min([sure, *links, *inner])
        return Happening(
            str(trigger.kind), trigger, self._head(trigger), arguments, False, False, confidence
        )

    def _argument_sets(self, trigger: Node) -> Iterator[list[_Choice]]:
        choices: dict[str, list[_Choice]] = defaultdict(list)
        for choice in self._choices(trigger):
            choices[choice.role].append(choice)
        themes, causes = choices.pop("Theme", []), choices.pop("Cause", [])
        extras = [choice for group in choices.values() for choice in group]
        groups = [[theme] for theme in themes]
        if themes and trigger.kind in ("Binding", "Dissociation"):
            words = self._head(trigger).doc[trigger.first : trigger.last + 1]
            named = {t.filler: t for t in themes if isinstance(t.filler, Mention)}
            groups = [[named[m] for m in each] for each in partners(words, [*named])]
        if not groups and trigger.kind in SELF_CONTAINED:
            groups = [[]]
        pairs = [*product(groups, [[cause] for cause in causes] or [[]])]
        if len(themes) == len(causes) > 1 and any(
            word.lower_ == "respectively" for word in self._head(trigger).subtree
        ):
            ends = (sorted(end, key=lambda c: _place(c.filler)) for end in (themes, causes))
            pairs = [([theme], [cause]) for theme, cause in zip(*ends, strict=True)]
        for group, cause in pairs:
            distinct = len({choice.identity for choice in (*group, *cause)}) == len(group + cause)
            if distinct and not _is_echo(trigger, group, cause):
                yield [*group, *cause, *extras]

    def _choices(self, trigger: Node) -> Iterator[_Choice]:
        """Each role's fillers, surest first, naming each concept or inner event once."""
        edges, seen = self._edges.get(trigger, []), set()
        for _, role, target, confidence in edges:
            if any(self._stands_for(e.target, target) for e in edges if e.role == role):
                continue
            # Where no event comes of a trigger, a name such as "cell survival" may stand in.
            events = self.happenings(target) if target.kind else []
            names = self._candidates.mentions.get(target, [])
            fillers: Sequence[Mention | Happening] = events or names
            for filler in fillers:
                choice = _Choice(role, filler, confidence)
                if (role, choice.identity) not in seen:
                    seen.add((role, choice.identity))
                    yield choice

    def _stands_for(self, one: Node, other: Node) -> bool:
        """What raises "the expression of A" does not also raise A, nor "NF-κB p65" NF-κB."""
        if one.kind:
            return other in self._below(one) and bool(self.happenings(one))
        return not other.kind and other.last + 1 == one.first


def _place(filler: Mention | Happening) -> int:
    """An event stands where its theme does, since "expression of A and B" has one trigger."""
    if isinstance(filler, Mention):
        return filler.node.first
    return min(map(_place, filler.fillers("Theme")), default=filler.trigger.first)


def _is_echo(trigger: Node, themes: list[_Choice], causes: list[_Choice]) -> bool:
    """Whether a regulation adds nothing to the event that it holds."""
    inner = themes[0].filler if themes else None
    if trigger.kind != "Positive_regulation" or not isinstance(inner, Happening):
        return False
    if causes:
        # A brings about a phosphorylation by A.
        return inner.type in MODIFYING and causes[0].filler in inner.fillers("Cause")
    # "Overexpression" is a rise in expression, but "transcription" is no rise in transcription.
    words = inner.word.doc[trigger.first : trigger.last + 1].text.lower()
    return inner.trigger.last == trigger.last and not words.startswith(("over", "hyper", "up"))
