"""From the head of a phrase to the entities that the phrase is about."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Token

from extract.grammar.carriers import Carrier, carriers_of, polarity_of
from extract.grammar.modality import is_excluded
from extract.grammar.paths import walk
from extract.notes import Mention, Sentence
from kg.schema import COMPOUNDS

_PROCESSES = ("biological_process", "molecular_function")
# Before a noun, these say where it is and not what: "serum levels", "human gene".
_PLACES = ("tissue", "body_part", "cellular_component", "species", "population")
JOINERS = ("/", "-", ":", "–")
_NAMING = ("appos", "parataxis", "dep")
_EXAMPLES = ("=:as ?>amod:such >pobj", "=:including|like >pobj")
# What follows the name of a gene that an organism or a cell lacks.
_LACKED = re.compile(r"\W{0,3}(?:[-−]\W?/\W?[-−]|(?:deficient|null|knock-?out|depleted|KO)\b)")


class Referent(NamedTuple):
    """A mention, and what its phrase does to it: "loss of A" has the polarity -1."""

    mention: Mention
    polarity: int = 1
    # The groups of phrases.toml that the phrase passed through.
    through: frozenset[str] = frozenset()
    # The B of "A but not B".
    excluded: bool = False
    # How it was reached, if not from the head of the phrase: "coordination" or "example".
    route: str | None = None
    # Whether an adjective says more or less of it: "increased risk", "lower A".
    graded: bool = False

    def passed(self, polarity: int, *groups: str | None) -> "Referent":
        through = self.through.union(filter(None, groups))
        return self._replace(polarity=self.polarity * polarity, through=through)

    @property
    def is_directed(self) -> bool:
        """Whether the phrase tells of a rise or a fall."""
        return self.graded or self.polarity < 0 or "direction" in self.through


class Phrases:
    """Reads the phrases of one sentence, leaving out any name that holds the cue."""

    def __init__(self, sentence: Sentence, cue: Token | None = None) -> None:
        self._cue = cue
        self._mentions = [m for m in sentence.mentions if cue is None or not m.covers(cue.i)]
        self._holding: dict[int, list[Mention]] = {}
        for mention in self._mentions:
            for i in range(mention.node.first, mention.node.last + 1):
                self._holding.setdefault(i, []).append(mention)
        self._read: dict[int, list[Referent]] = {}
        self._carried: dict[int, tuple[Carrier | None, list[Referent]]] = {}

    def named(self, word: Token) -> list[Mention]:
        """The widest names that hold the word. "MEK1/2" is two."""
        holding = self._holding.get(word.i, [])
        if len(holding) < 2:
            return holding
        widest = max(m.node.last - m.node.first for m in holding)
        return [m for m in holding if m.node.last - m.node.first == widest]

    def ending(self, word: Token) -> list[Mention]:
        return [mention for mention in self._mentions if mention.node.last == word.i]

    def referents(self, head: Token) -> list[Referent]:
        """Those of the phrase and of the phrases joined to it."""
        found = [*self.own(head)]
        for child in self._after(head):
            if child.dep_ != "conj" or child.pos_ == "VERB" or child == self._cue:
                continue
            # "A-induced B and C" covers C, but not if C has words of its own before it.
            if not (child.n_lefts and self._cue is not None and self._cue in [*head.lefts]):
                excluded = is_excluded(child)
                found += [
                    r._replace(excluded=r.excluded or excluded, route="coordination")
                    for r in self.referents(child)
                ]
        return found

    def own(self, head: Token) -> list[Referent]:
        """Those of the phrase alone."""
        if head.i not in self._read:
            self._read[head.i] = []
            if self.has_name(head):
                self._read[head.i] = [self._described(head, found) for found in self._about(head)]
        return self._read[head.i]

    def carried(self, head: Token) -> tuple[Carrier | None, list[Referent]]:
        """What a noun such as "level" passes a statement on to, and by which group."""
        if head.i not in self._carried:
            self._carried[head.i] = self._carry(head) if self.has_name(head) else (None, [])
        return self._carried[head.i]

    def has_name(self, head: Token) -> bool:
        """Whether any name lies in the phrase at all."""
        return not self._holding.keys().isdisjoint(range(head.left_edge.i, head.right_edge.i + 1))

    def _after(self, head: Token) -> list[Token]:
        """What follows the phrase and hangs from it, by whichever word of its name."""
        last = max([head.i, *(mention.node.last for mention in self.named(head))])
        return [c for i in range(head.i, last + 1) for c in head.doc[i].rights if c.i > last]

    def _examples(self, head: Token) -> Iterator[Token]:
        """The other names that a phrase gives: "the drug A", "drugs (A, B)", "such as A"."""
        for child in self._after(head):
            if child.dep_ == "prep":
                yield from walk(child, _EXAMPLES)
            elif child.dep_ in _NAMING and child != self._cue:
                yield child

    def _about(self, head: Token) -> list[Referent]:
        named = [_referent(mention, head) for mention in self.named(head)]
        carrier, carried = self.carried(head)
        others = [
            referent._replace(route="example")
            for name in self._examples(head)
            for referent in self.referents(name)
        ]
        if not named:
            # "A inhibitors such as B" is about B, but "levels of A (B)" about A.
            return others if others and (not carried or head.tag_ == "NNS") else carried
        first = named[0].mention
        if carrier and carrier.also_itself:
            # "Patients with gout" is about gout as well.
            return carried + named
        # "Insulin therapy" is about insulin, and "phosphorylation of A" about A.
        if carrier and (carrier.types or (first.node.first == head.i and first.type in _PROCESSES)):
            return carried
        alike = [r for r in others if _are_alike(r.mention, first) and not r.through]
        # "The disorder A" is about A.
        if alike and walk(head, ["?>det:the >appos !>det !>punct:("]):
            return [r._replace(route=None) for r in alike]
        if alike and walk(head, [">appos ?>det:a|an|the"]):
            alike = []
        return [*self._joined(first, head), *named, *alike]

    def _joined(self, mention: Mention, head: Token) -> list[Referent]:
        """The A of "A/B" and of "the A-B complex"."""
        joined: list[Mention] = []
        found = [mention]
        while found and (first := found[0].node.first) > 1 and head.doc[first - 1].text in JOINERS:
            found = [m for m in self.named(head.doc[first - 2]) if _are_alike(m, mention)]
            joined = found + joined
        return [_referent(other, head) for other in joined]

    def _carry(self, head: Token) -> tuple[Carrier | None, list[Referent]]:
        for carrier in carriers_of(head):
            for word, is_modifier in self._dependants(head, carrier):
                found = [
                    referent.passed(carrier.polarity, carrier.group, carrier.aspect)
                    for referent in self.referents(word)
                    if not referent.mention.covers(head.i)
                    and _holds(carrier, referent, is_modifier)
                ]
                if found:
                    return carrier, found
                # What a preposition brings is the thing, whether or not it has a name.
                if not (is_modifier or carrier.types):
                    break
        return None, []

    def _dependants(self, head: Token, carrier: Carrier) -> Iterator[tuple[Token, bool]]:
        for path in carrier.paths:
            yield from ((word, False) for word in walk(head, [path]) if word != self._cue)
        for word in [*head.lefts][::-1] if carrier.modifiers else ():
            if carrier.lacking:
                yield from ((inner, True) for inner in word.subtree)
            elif word.dep_ in ("compound", "nmod", "poss", "amod") and word != self._cue:
                yield word, True

    def _described(self, head: Token, referent: Referent) -> Referent:
        """What adjectives do to it: "reduced A", "mutant A"."""
        for child in head.lefts if referent.mention.type not in _PLACES else ():
            # In "A-reduced B", the adjective makes a statement of its own.
            is_plain = (
                child.dep_ == "amod" and child != self._cue and not walk(child, [">npadvmod"])
            )
            if is_plain and not self.named(child) and (polarity := polarity_of(child)) is not None:
                referent = referent.passed(polarity)._replace(graded=bool(polarity))
        return referent


def phrases_of(sentence: Sentence, cue: Token) -> Phrases:
    """Events and relations ask about the same cues, so they share what has been read."""
    if cue.i not in sentence.phrases:
        sentence.phrases[cue.i] = Phrases(sentence, cue)
    return sentence.phrases[cue.i]


def _are_alike(one: Mention, other: Mention) -> bool:
    types = {one.type, other.type}
    return len(types) == 1 or types <= COMPOUNDS or types <= {*_PROCESSES}


def _referent(mention: Mention, word: Token) -> Referent:
    first, after = mention.node.first, mention.node.last + 1
    if first > 1 and word.doc[first - 2].lower_ == "anti":
        return Referent(mention, -1)
    lacked = mention.type == "gene" and _LACKED.match(word.doc[after : after + 5].text)
    # In "A knockout", the noun flips the sign itself.
    flipped = lacked and not any(c.polarity < 0 for c in carriers_of(word.head))
    return Referent(mention, -1 if flipped else 1)


def _holds(carrier: Carrier, referent: Referent, is_modifier: bool) -> bool:
    if carrier.lacking and is_modifier and referent.polarity != -1:
        return False
    if carrier.types:
        return referent.mention.type in carrier.types
    return not (is_modifier and referent.mention.type in _PLACES)
