"""The residue, domain or promoter at which an event happens.

A site that is no entity yet becomes one of type `gene`, named after the molecule that has it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from extract.encoder.labels import QUESTIONS
from extract.encoder.runtime import Node, Reading
from extract.entities.unlinked import unlinked_concept
from extract.events.roles import fits
from extract.grammar.inflection import inflected
from extract.grammar.paths import walk
from extract.notes import Happening, Mention, Notes, Sentence
from kg.records import Entity
from kg.vocabulary import Lexicon

# Each role, and that of the molecule which has the site.
_OWNERS = {"Site": "Theme", "CSite": "Cause"}
_PARTS = inflected("promoter enhancer domain motif region residue terminus tail loop utr")
_LEAST = 0.5


class Sites:
    """Gives a document's events their sites, and keeps the entities that this takes."""

    def __init__(self, notes: Notes, lexicon: Lexicon) -> None:
        self._notes, self._lexicon = notes, lexicon
        self._added: dict[tuple[Node, str], Mention] = {}
        self._enclosed: set[str] = set()

    def attach(self, sentence: Sentence, reading: Reading) -> None:
        events = [event for event in sentence.happenings if fits(event.type, "Site", "gene")]
        seen = _seen(sentence, reading) if events else []
        pairs = list(product(dict.fromkeys(event.trigger for event in events), seen))
        chances = dict(zip(pairs, *reading.answers(pairs, "role"), strict=True))
        for event, role in product(events, _OWNERS):
            column = QUESTIONS["role"].index(role)
            learned = [site for site in seen if chances[event.trigger, site][column] >= _LEAST]
            for owner, site in _owned(event, role, learned, sentence):
                if mention := self._mention(Node(site.first, site.last), owner, sentence):
                    # "Tyrosine 705" takes the place of "tyrosine".
                    inner = [(role, m) for m in sentence.mentions if site.holds(m.node)]
                    event.arguments = [a for a in event.arguments if a not in inner]
                    event.arguments.append((role, mention))

    def entities(self) -> tuple[Entity, ...]:
        """The document's entities and the new ones, in text order."""
        old = (
            replace(e, nested=True) if e.id in self._enclosed else e for e in self._notes.entities
        )
        new = (mention.entity for mention in self._added.values())
        return tuple(sorted((*old, *new), key=lambda e: (e.start, -e.end)))

    def _mention(self, site: Node, owner: Mention, sentence: Sentence) -> Mention | None:
        """None can be added to given entities, or where it would cut across a name."""
        touching = [m for m in sentence.mentions if m.node.overlaps(site)]
        if same := [m for m in touching if m.node == site and m != owner]:
            return same[0]
        around = [m for m in touching if m.node.holds(site)]
        inside = [m for m in touching if site.holds(m.node)]
        given = self._notes.document.entities is not None
        if given or owner in inside or len(around) + len(inside) < len(touching):
            return None
        key = site, owner.entity.concept.id
        if key not in self._added:
            start, end = self._notes.place(site.first, site.last)
            name = f"{owner.entity.concept.name} {self._notes.document.text[start:end]}"
            concept = unlinked_concept(self._lexicon, name, "gene")
            number = len(self._notes.entities) + len(self._added) + 1
            shared = any((site, m.entity.concept.id) in self._added for m in sentence.mentions)
            entity = Entity(f"T{number}", start, end, concept, nested=shared or bool(around))
            self._added[key] = Mention(entity, site)
            self._enclosed |= {mention.entity.id for mention in inside}
        return self._added[key]


def _seen(sentence: Sentence, reading: Reading) -> list[Node]:
    """The encoder's sites, less stray letters and signs."""
    tokens = sentence.tokens
    return [
        node
        for node in (*reading.spans, *reading.faint)
        if node.kind == "site"
        and tokens.start <= node.first < tokens.end
        and len(tokens.doc[node.first : node.last + 1].text) > 1
    ]


def _owned(
    event: Happening, role: str, learned: list[Node], sentence: Sentence
) -> Iterator[tuple[Mention, Node]]:
    """Each site goes to the nearest of the molecules that the trigger's events have."""
    fellows = [other for other in sentence.happenings if other.trigger == event.trigger]
    rivals = [gene for other in fellows for gene in _genes(other, role)]
    for owner in _genes(event, role):
        near = [
            site
            for site in learned
            if len(rivals) == 1
            or owner == min(rivals, key=lambda gene: abs(gene.node.last - site.first))
            or (len(learned) == 1 and event.type != "Binding")
        ]
        for site in near or _part_of(owner, sentence):
            if not site.first <= event.trigger.last <= site.last:
                yield owner, site


def _genes(event: Happening, role: str) -> list[Mention]:
    fillers = event.fillers(_OWNERS[role])
    return [filler for filler in fillers if isinstance(filler, Mention) and filler.type == "gene"]


def _part_of(owner: Mention, sentence: Sentence) -> Iterator[Node]:
    """The site in "the A promoter" or "the kinase domain of A"."""
    tokens, (first, last, _) = sentence.tokens, owner.node
    for noun in walk(sentence.head(owner.node), ["<compound|nmod"]):
        if noun.lower_ in _PARTS and noun.i > last:
            yield Node(last + 1, noun.i)
    before = [word for word in tokens.doc[tokens.start : first] if word.lower_ != "the"][-2:]
    if len(before) == 2 and before[0].lower_ in _PARTS and before[1].lower_ == "of":
        starts = [word.left_edge.i for word in before[0].lefts if word.dep_ != "det"]
        yield Node(min(starts, default=before[0].i), before[0].i)
