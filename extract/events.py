"""Nested events, assembled from the encoder's triggers and its trigger-to-argument edges."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from extract.encoder.labels import MODIFICATIONS, QUESTIONS, REGULATIONS
from extract.encoder.runtime import Node, Reading
from extract.modality import is_hedged, is_negated
from extract.notes import Happening, Mention, Notes, Sentence
from kg.records import Argument, Event

_LEAST_EDGE = 0.5
_LEAST_MODALITY = 0.7
# Each theme goes with each cause at every level, so a long list could otherwise explode.
_MOST_PER_TRIGGER = 24

_MOLECULES = {"gene", "drug", "metabolite", "chemical", "variant"}
_PLACES = {"cell", "cellular_component", "tissue", "body_part", "disease"}
_PROCESSES = {"biological_process", "molecular_function"}
# The entity types that can be the theme of an event, where not all can.
_THEMES = {
    **dict.fromkeys(("Gene_expression", "Transcription", "Translation"), {"gene", "variant"}),
    **dict.fromkeys((*MODIFICATIONS, "Protein_processing", "Mutation"), _MOLECULES),
    **dict.fromkeys(("Protein_catabolism", "Metabolism", "Synthesis", "Conversion"), _MOLECULES),
    **dict.fromkeys(
        ("Binding", "Dissociation", "Localization"), _MOLECULES | _PLACES - {"disease"}
    ),
    **dict.fromkeys(("Cell_proliferation", "Cell_differentiation", "Cell_death"), {"cell"}),
    **dict.fromkeys(("Growth", "Development", "Breakdown", "Remodeling"), _PLACES),
}
# These say something with no theme: "apoptosis", "the Wnt pathway", "given aspirin".
_SELF_CONTAINED = {
    *("Cell_death", "Cell_proliferation", "Cell_differentiation", "Cell_transformation"),
    *("Blood_vessel_development", "Carcinogenesis", "Metastasis", "Glycolysis", "Infection"),
    *("Pathway", "Planned_process"),
}


class _Edge(NamedTuple):
    role: str
    target: Node
    confidence: float


def find_events(notes: Notes) -> list[Event]:
    """Also leaves each sentence's events on it, for the relations that follow from them."""
    events: list[Event] = []
    for sentences, reading in notes.passages:
        assemblers = [_Assembler(sentence, reading) for sentence in sentences]
        asked = [(each, pair) for each in assemblers for pair in each.pairs()]
        roles = reading.answers([pair for _, pair in asked])["role"]
        for row in (roles[:, 0] < 1 - _LEAST_EDGE).nonzero()[0]:
            assembler, (trigger, target) = asked[row]
            role = QUESTIONS["role"][roles[row, 1:].argmax() + 1]
            assembler.edges[trigger].append(_Edge(role, target, 1 - float(roles[row, 0])))
        for assembler in assemblers:
            assembler.sentence.happenings = assembler.assemble()
            for happening in assembler.sentence.happenings:
                happening.id = f"E{len(events) + 1}"
                events.append(_event(happening, notes))
    return events


def _event(happening: Happening, notes: Notes) -> Event:
    return Event(
        happening.id,
        happening.type,
        notes.place(happening.trigger.first, happening.trigger.last),
        tuple(
            Argument(role, filler.id if isinstance(filler, Happening) else filler.entity.id)
            for role, filler in happening.arguments
        ),
        happening.negated,
        happening.hedged,
        round(happening.confidence, 3),
    )


class _Assembler:
    def __init__(self, sentence: Sentence, reading: Reading) -> None:
        self.sentence, self._reading = sentence, reading
        self.edges: dict[Node, list[_Edge]] = defaultdict(list)
        self._triggers = sorted(node for node in sentence.spans if self._is_trigger(node))
        self._mentions: dict[Node, list[Mention]] = defaultdict(list)
        for mention in sentence.mentions:
            # Where "apoptosis" is both a name and a trigger, the event stands for it.
            if not any(mention.node.last == trigger.last for trigger in self._triggers):
                self._mentions[mention.node].append(mention)
        self._built: dict[Node, list[Happening]] = {}

    def _is_trigger(self, node: Node) -> bool:
        """A word in a name, as in "tumour growth factor", reports nothing that happened."""
        return node.kind != "site" and not any(
            mention.covers(node.first)
            and mention.covers(node.last)
            and mention.type not in _PROCESSES
            and (mention.node.last > node.last or node.kind not in _SELF_CONTAINED)
            for mention in self.sentence.mentions
        )

    def pairs(self) -> Iterator[tuple[Node, Node]]:
        for trigger in self._triggers:
            nests = trigger.kind in REGULATIONS
            targets = (*self._mentions, *(self._triggers if nests else ()))
            yield from ((trigger, target) for target in targets if target != trigger)

    def assemble(self) -> list[Happening]:
        """Inner events come before those that hold them."""
        self._cut_cycles()
        for trigger in self._triggers:
            self._happenings(trigger)
        built = [happening for group in self._built.values() for happening in group]
        held = {filler for each in built for _, filler in each.arguments}
        return [happening for happening in built if happening.arguments or happening in held]

    def _cut_cycles(self) -> None:
        """Keep the surest edges that leave the nesting without a cycle."""
        ranked = [(edge, trigger) for trigger, edges in self.edges.items() for edge in edges]
        self.edges.clear()
        for edge, trigger in sorted(ranked, key=lambda pair: -pair[0].confidence):
            if not self._reaches(edge.target, trigger):
                self.edges[trigger].append(edge)

    def _reaches(self, start: Node, goal: Node) -> bool:
        seen, frontier = {start}, {start}
        while frontier := {e.target for node in frontier for e in self.edges.get(node, ())} - seen:
            seen |= frontier
        return goal in seen

    def _happenings(self, trigger: Node) -> list[Happening]:
        if trigger not in self._built:
            word = self.sentence.head(trigger)
            negation, speculation = self._reading.modalities(trigger.last)
            negated = negation > _LEAST_MODALITY or is_negated(word)
            hedged = speculation > _LEAST_MODALITY or is_hedged(word)
            self._built[trigger] = [
                Happening(
                    str(trigger.kind),
                    trigger,
                    word,
                    [(role, filler) for role, filler, _ in chosen],
                    negated,
                    hedged,
                    min([self.sentence.spans[trigger], *(sure for _, _, sure in chosen)]),
                )
                for chosen in islice(self._argument_sets(trigger), _MOST_PER_TRIGGER)
            ]
        return self._built[trigger]

    def _argument_sets(self, trigger: Node) -> Iterator[list["_Choice"]]:
        choices: dict[str, list[_Choice]] = defaultdict(list)
        for choice in self._choices(trigger):
            choices[choice.role].append(choice)
        themes, causes = choices.pop("Theme", []), choices.pop("Cause", [])
        extras = [choice for group in choices.values() for choice in group]
        groups = [[theme] for theme in themes]
        if trigger.kind in ("Binding", "Dissociation"):
            groups = self._partners(themes, trigger) or groups
        if not groups and trigger.kind in _SELF_CONTAINED:
            groups = [[]]
        for group, cause in product(groups, [[cause] for cause in causes] or [[]]):
            if len({choice.identity for choice in (*group, *cause)}) == len(group) + len(cause):
                yield [*group, *cause, *extras]

    def _choices(self, trigger: Node) -> Iterator["_Choice"]:
        """Each role's fillers, surest first, naming each concept or inner event once."""
        seen = set()
        for role, target, confidence in self.edges.get(trigger, ()):
            fillers = self._happenings(target) if target.kind else self._mentions[target]
            for filler in fillers:
                sure = filler.confidence if isinstance(filler, Happening) else 1
                choice = _Choice(role, filler, min(confidence, sure))
                if _fits(str(trigger.kind), role, filler) and (role, choice.identity) not in seen:
                    seen.add((role, choice.identity))
                    yield choice

    def _partners(self, themes: list["_Choice"], trigger: Node) -> list[list["_Choice"]]:
        """What binds what: the themes either side of the trigger, or else of a preposition."""
        placed = [(t.filler.node.first, t) for t in themes if isinstance(t.filler, Mention)]
        joints = [t.i for t in self.sentence.tokens if t.lower_ in ("to", "with", "/", "-")]
        for joint in (trigger.first, *joints):
            left = [theme for place, theme in placed if place < joint]
            right = [theme for place, theme in placed if place > joint]
            if left and right:
                return [list(pair) for pair in product(left, right)]
        return [themes] if len(themes) == 2 else []


class _Choice(NamedTuple):
    role: str
    filler: Mention | Happening
    confidence: float

    @property
    def identity(self) -> object:
        return self.filler if isinstance(self.filler, Happening) else self.filler.entity.concept.id


def _fits(event: str, role: str, filler: Mention | Happening) -> bool:
    if isinstance(filler, Happening):
        return role in ("Theme", "Cause")
    if role == "Theme":
        return filler.type in _THEMES.get(event, {filler.type})
    if role == "Cause":
        return event in REGULATIONS or event in MODIFICATIONS
    if role.endswith("Loc"):
        return filler.type in _PLACES and event not in REGULATIONS
    return event not in REGULATIONS
