"""A sentence's triggers, and the edges from each to its arguments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from spacy.tokens import Token

from extract.encoder.inputs import Array
from extract.encoder.labels import EVENT_KINDS, MODIFICATIONS, QUESTIONS, REGULATIONS
from extract.encoder.runtime import Node
from extract.events.roles import SELF_CONTAINED, fits
from extract.grammar.cues import cues_of
from extract.grammar.frames import Frame
from extract.grammar.paths import walk, with_later
from extract.grammar.phrases import Phrases
from extract.notes import Mention, Sentence

_LEAST_TRIGGER = 0.55
_LEAST_EDGE = 0.6
# The powers to which an edge's chance is raised where the grammar sees it too, or sees another.
_AGREED, _OPPOSED = 0.2, 3.0
# A verb's subject and object are sure enough to stand without the encoder; a noun's are not.
_CLAUSE_ALONE = 0.1
# Phrases of these groups add nothing to their entity, as "loss of" would.
_PLAIN = {"amount", "form", "dose", "risk"}
# The cue lexicon knows better than the encoder which way "reactivate" or "improve" goes.
_BY_MEANING = {
    **dict.fromkeys(("increase", "worsen"), "Positive_regulation"),
    **dict.fromkeys(("decrease", "treat", "prevent"), "Negative_regulation"),
    "improve": "Regulation",
}


class Edge(NamedTuple):
    trigger: Node
    role: str
    target: Node
    confidence: float


class Candidates:
    """The pairs of one sentence to ask the encoder about."""

    def __init__(self, sentence: Sentence, spans: Mapping[Node, float]) -> None:
        self.sentence = sentence
        self.triggers = self._choose_triggers(spans)
        self.mentions: dict[Node, list[Mention]] = defaultdict(list)
        for mention in sentence.mentions:
            # Where "apoptosis" is both a name and a trigger, the event stands for it.
            if not any(mention.node.last == trigger.last for trigger in self.triggers):
                self.mentions[mention.node].append(mention)
        self.pairs = [
            (trigger, target)
            for trigger in self.triggers
            for target in (*self.mentions, *(self.triggers if trigger.kind in REGULATIONS else ()))
            if target != trigger and not self._is_beside(trigger, target)
        ]

    def _choose_triggers(self, spans: Mapping[Node, float]) -> dict[Node, float]:
        """A word triggers one regulation and one other event at most, as "overexpression" does."""
        tokens = self.sentence.tokens
        chosen: dict[tuple[int, bool], tuple[Node, float]] = {}
        for node in sorted(
            (n for n in spans if tokens.start <= n.first < tokens.end), key=spans.__getitem__
        ):
            if (
                node.kind in EVENT_KINDS
                and spans[node] >= _LEAST_TRIGGER
                and not self._in_name(node)
            ):
                word, regulates = self.sentence.head(node), node.kind in REGULATIONS
                meanings = [cue.meaning for cue, _ in cues_of(word)] if regulates else []
                kind = next((_BY_MEANING[m] for m in meanings if m in _BY_MEANING), node.kind)
                chosen[word.i, regulates] = node._replace(kind=kind), spans[node]
        triggers = dict(sorted(chosen.values()))
        return {node: sure for node, sure in triggers.items() if not self._repeats(node, triggers)}

    def _in_name(self, node: Node) -> bool:
        """A word in a name, as in "tumour growth factor", reports nothing that happened."""
        return any(
            mention.covers(node.first)
            and mention.covers(node.last)
            and mention.type not in ("biological_process", "molecular_function")
            and (mention.node.last > node.last or node.kind not in (*SELF_CONTAINED, "Mutation"))
            for mention in self.sentence.mentions
        )

    def _repeats(self, node: Node, triggers: Mapping[Node, float]) -> bool:
        """ "Pathogenic variants" and "re-activation" are one event each."""
        word = self.sentence.head(node)
        return (
            word.dep_ in ("amod", "compound", "nmod")
            and not walk(word, [">npadvmod"])
            and word.tag_ != "VBN"
            and any(
                other != node
                and other.first <= word.head.i <= other.last
                and other.kind == node.kind
                for other in triggers
            )
        )

    def _is_beside(self, trigger: Node, target: Node) -> bool:
        """In "binds and inhibits", neither event is inside the other."""
        return self.sentence.head(target) in self.sentence.head(trigger).conjuncts

    def edges(self, chances: Sequence[Array]) -> list[Edge]:
        """Weigh the encoder's chance of each role, a row per pair, against the grammar."""
        read = {trigger: dict(self._grammar(trigger)) for trigger in self.triggers}
        edges = []
        for (trigger, target), row in zip(self.pairs, chances, strict=True):
            if role := read[trigger].get(target):
                chance = float(row[QUESTIONS["role"].index(role)])
                verbal = any(frame.cue.part == "verbs" for frame in self._frames(trigger))
                confidence = max(chance, _CLAUSE_ALONE * verbal) ** _AGREED
            else:
                role, confidence = QUESTIONS["role"][row[1:].argmax() + 1], 1 - float(row[0])
                if role in read[trigger].values():
                    # The grammar gave this role to something else.
                    confidence **= _OPPOSED
            entity_type = None if target.kind else self.mentions[target][0].type
            if confidence >= _LEAST_EDGE and fits(str(trigger.kind), role, entity_type):
                edges.append(Edge(trigger, role, target, confidence))
        return edges

    def _grammar(self, trigger: Node) -> Iterator[tuple[Node, str]]:
        binds = trigger.kind == "Binding"
        if not (binds or trigger.kind in REGULATIONS or trigger.kind in MODIFICATIONS):
            return
        for frame in self._frames(trigger):
            ends = {"Cause": frame.subjects, "Theme": frame.objects}
            if frame.meaning == "level":
                ends = {"Theme": frame.subjects}
            for role, heads in ends.items():
                for target in (t for head in heads for t in self._targets(head, trigger)):
                    yield target, "Theme" if binds else role

    def _frames(self, trigger: Node) -> list[Frame]:
        return [f for f in self.sentence.frames if trigger.first <= f.word.i <= trigger.last]

    def _targets(self, head: Token, trigger: Node) -> list[Node]:
        """The events or entities that a phrase and its conjuncts are about."""
        cue = self.sentence.head(trigger)
        phrases, targets = Phrases(self.sentence, cue), []
        for word in with_later(head):
            # "Blocks A-induced B" blocks the induction.
            induced = walk(word, [">amod ?>npadvmod"]) if cue.head != word else []
            events = self._triggered_by(induced, trigger) or self._triggered_by([word], trigger)
            outermost = [event for event in events if event.kind in REGULATIONS] or events
            targets += outermost or [
                r.mention.node for r in phrases.own(word) if not r.through - _PLAIN
            ]
        return targets

    def _triggered_by(self, words: Sequence[Token], outer: Node) -> list[Node]:
        inner = self.triggers if outer.kind in REGULATIONS else ()
        return [t for t in inner if t != outer and any(t.first <= w.i <= t.last for w in words)]
