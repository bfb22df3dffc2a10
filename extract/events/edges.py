"""The edges from a sentence's triggers to their arguments, by the encoder and the grammar."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import exp, log
from typing import NamedTuple

from extract.encoder.inputs import Array
from extract.encoder.labels import QUESTIONS, REGULATIONS
from extract.encoder.runtime import Node, Reading
from extract.events.patterns import Patterns
from extract.events.roles import SELF_CONTAINED, can_hold, fits
from extract.events.triggers import find_triggers
from extract.grammar.paths import walk
from extract.notes import Mention, Sentence

_ROLES = QUESTIONS["role"]
# Evidence adds up as log odds. The encoder is too sure of text that it has not seen.
_TEMPER = 0.55
# The grammar sees the edge, or gives its role to something else.
_AGREED, _OPPOSED = 0.8, -0.4
# A verb's subject and object need little from the encoder, unless it is sure of others.
_CLAUSE, _SURE = 0.4, 0.8
# A trigger has some theme, so its likeliest is likelier than it looks.
_LIKELIEST = 1.0
_FAINTEST, _LEAST = 0.01, 0.45


class Edge(NamedTuple):
    trigger: Node
    role: str
    target: Node
    confidence: float


class _Vote(NamedTuple):
    role: str
    chance: float


class Candidates:
    """The pairs of one sentence to ask the encoder about."""

    def __init__(self, sentence: Sentence, reading: Reading) -> None:
        self.sentence = sentence
        self.triggers = find_triggers(sentence, reading)
        self.mentions: dict[Node, list[Mention]] = defaultdict(list)
        ends = {trigger.last: trigger for trigger in self.triggers}
        for mention in sentence.mentions:
            # Where "apoptosis" is both a name and a trigger, the trigger stands for it.
            if mention.node.last not in ends:
                self.mentions[mention.node].append(mention)
            elif not mention.entity.nested and mention.node.first < mention.node.last:
                self.mentions[ends[mention.node.last]].append(mention)
        names = [node for node in self.mentions if not node.kind]
        self.pairs = [
            (trigger, target)
            for trigger in self.triggers
            for target in (*names, *self.triggers)
            if self._is_possible(trigger, target)
        ]

    def _is_possible(self, trigger: Node, target: Node) -> bool:
        word, other = self.sentence.head(trigger), self.sentence.head(target)
        # In "lowers A but raises B", the first verb has an object of its own.
        later = [verb for verb in word.rights if verb.dep_ == "conj" and verb.pos_ == "VERB"]
        if other.dep_ == "dobj" and other.head in later and walk(word, [">dobj"]):
            return False
        if not target.kind:
            return can_hold(str(trigger.kind), self.mentions[target][0].type)
        if trigger.kind not in REGULATIONS or target == trigger:
            return False
        # In "binds and inhibits", neither event is inside the other.
        return not (word.pos_ == other.pos_ == "VERB" and other in word.conjuncts)

    def edges(self, chances: Sequence[Array]) -> list[Edge]:
        """`chances` holds the encoder's chance of each role, a row per pair."""
        rows: dict[Node, dict[Node, Array]] = defaultdict(dict)
        for (trigger, target), row in zip(self.pairs, chances, strict=True):
            rows[trigger][target] = row
        patterns = Patterns(self.sentence, self.triggers)
        read = {trigger: patterns.roles(trigger) for trigger in self.triggers}
        edges = []
        for trigger, targets in rows.items():
            agreed = _agreed(read, trigger, targets, _CLAUSE * patterns.heads_clause(trigger))
            scored = sorted(self._odds(trigger, targets, agreed), key=lambda each: -each[0])
            first = next((target for _, role, target in scored if role == "Theme"), None)
            for odds, role, target in scored:
                needed = target == first and trigger.kind not in SELF_CONTAINED
                confidence = 1 / (1 + exp(-odds - _LIKELIEST * needed))
                if confidence >= _LEAST or needed:
                    edges.append(Edge(trigger, role, target, confidence))
        return edges

    def _odds(
        self, trigger: Node, targets: Mapping[Node, Array], agreed: Mapping[Node, _Vote]
    ) -> Iterator[tuple[float, str, Node]]:
        """The log odds of each target's best role."""
        filled = {vote.role for vote in agreed.values()}
        # A word that triggers two events, as "overexpression" does, regulates its own event.
        twins = [node for node in targets if node.kind and node.last == trigger.last]
        for target, row in targets.items():
            odds = {
                role: _tempered(chance) + _OPPOSED * (role in filled)
                for role, chance in zip(_ROLES[1:], row[1:].tolist(), strict=True)
                if chance > _FAINTEST and not (target in agreed and len(filled) > 1)
            }
            if vote := agreed.get(target):
                odds[vote.role] = _tempered(vote.chance) + _AGREED
            if twins and target not in twins:
                odds.pop("Theme", None)
            entity_type = None if target.kind else self.mentions[target][0].type
            options = [(o, r) for r, o in odds.items() if fits(str(trigger.kind), r, entity_type)]
            if options:
                yield *max(options), target


def _agreed(
    read: Mapping[Node, Mapping[Node, str]], trigger: Node, rows: Mapping[Node, Array], floor: float
) -> dict[Node, _Vote]:
    """The edges that the grammar sees. Where it sees two roles, it says which is which."""
    own = {target: role for target, role in read[trigger].items() if target in rows}
    taken = {_ROLES[row.argmax()] for row in rows.values() if row.max() > _SURE}
    agreed = {}
    for target, role in own.items():
        columns = slice(1, None) if len({*own.values()}) > 1 else _ROLES.index(role)
        voters = (node for node in (target, *_induced(target, read)) if node in rows)
        chance = max(float(rows[node][columns].sum()) for node in voters)
        agreed[target] = _Vote(role, max(chance, floor * (role not in taken)))
    return agreed


def _induced(event: Node, read: Mapping[Node, Mapping[Node, str]]) -> list[Node]:
    """In "blocks A-induced B", the encoder's vote for B is one for the induction."""
    roles = read.get(event, {})
    themes = [node for node, role in roles.items() if role == "Theme" and node.first > event.last]
    return themes if "Cause" in roles.values() else []


def _tempered(chance: float) -> float:
    return _TEMPER * log((chance + 1e-4) / (1 - chance + 1e-4))
