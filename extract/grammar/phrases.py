"""From the head of a phrase to the entities that the phrase is about."""

from functools import cache
from typing import NamedTuple

from spacy.tokens import Token

from extract.grammar.cues import direction_of, look_up
from extract.grammar.inflection import inflected
from extract.grammar.modality import is_excluded
from extract.grammar.paths import walk
from extract.notes import Mention, Sentence
from extract.tables import load

_ADJECTIVES = {
    **dict.fromkeys(("less", "deficient", "defective", "poor", "absent"), -1),
    **dict.fromkeys(("mutant", "mutated", "expanded", "abnormal", "aberrant", "altered"), 0),
    **dict.fromkeys(("truncated", "misfolded", "dysregulated", "dysfunctional"), 0),
}
_PROCESSES = ("biological_process", "molecular_function")
_OTHER_NAMES = (">appos", ">prep:as ?>amod:such >pobj", ">prep:including|like >pobj")


class Referent(NamedTuple):
    """A mention, and what its phrase does to it: "loss of A" has the polarity -1."""

    mention: Mention
    polarity: int = 1
    # The groups of phrases.toml that the phrase passed through.
    through: frozenset[str] = frozenset()
    # The B of "A but not B".
    excluded: bool = False


class _Carrier(NamedTuple):
    group: str
    polarity: int
    prepositions: list[str]
    types: list[str] | None = None


class Phrases:
    """Reads the phrases of one sentence, leaving out any name that holds the cue."""

    def __init__(self, sentence: Sentence, cue: Token | None = None) -> None:
        self._cue = cue
        self._mentions = [m for m in sentence.mentions if cue is None or not m.covers(cue.i)]

    def named(self, word: Token) -> list[Mention]:
        """The widest names that hold the word. "MEK1/2" is two."""
        holding = [mention for mention in self._mentions if mention.covers(word.i)]
        widest = max((m.node.last - m.node.first for m in holding), default=0)
        return [m for m in holding if m.node.last - m.node.first == widest]

    def referents(self, head: Token) -> list[Referent]:
        """Those of the phrase and of the phrases joined to it."""
        found = self.own(head)
        for child in head.children:
            # "A-induced B and C" covers C, but not if C has words of its own before it.
            apart = child.n_lefts and any(left == self._cue for left in head.lefts)
            if child.dep_ == "conj" and child != self._cue and not apart:
                excluded = is_excluded(child)
                found += [
                    r._replace(excluded=r.excluded or excluded) for r in self.referents(child)
                ]
        return found

    def own(self, head: Token) -> list[Referent]:
        named = [Referent(m, -1 if _is_opposed(m, head) else 1) for m in self.named(head)]
        carrier = _carrier(head)
        carried = self._carried(head, carrier) if carrier else []
        if not named:
            found = [
                r for name in walk(head, _OTHER_NAMES) for r in self.referents(name)
            ] or carried
        elif carrier and carrier.types:
            # "Patients with gout" is about gout as well; "insulin therapy" about insulin.
            found = carried + named if carrier.group == "sufferer" else carried or named
        else:
            # "Phosphorylation" names a process, but "phosphorylation of A" is about A.
            lone = named[0].mention.node.first == head.i and named[0].mention.type in _PROCESSES
            found = carried if lone and carried else self._proper_names(head, named) or named
        polarity = self._described(head)
        return [referent._replace(polarity=referent.polarity * polarity) for referent in found]

    def _proper_names(self, head: Token, named: list[Referent]) -> list[Referent]:
        """ "The disorder A" is about A."""
        names = [
            r for name in walk(head, ["?>det:the >appos !>det !>punct:("]) for r in self.own(name)
        ]
        return [name for name in names if name.mention.type == named[0].mention.type]

    def _carried(self, head: Token, carrier: _Carrier) -> list[Referent]:
        paths = [f">prep:{preposition} >pobj" for preposition in carrier.prepositions]
        inner = [word for path in (*paths, ">dobj") for word in walk(head, [path])]
        modifiers = [word for word in walk(head, [">compound|nmod"]) if word.i < head.i]
        for word in (*inner, *modifiers[::-1]):
            found = [
                referent._replace(
                    polarity=referent.polarity * carrier.polarity,
                    through=referent.through | {carrier.group},
                )
                for referent in self.referents(word)
                if not referent.mention.covers(head.i)
                and referent.mention.type in (carrier.types or [referent.mention.type])
            ]
            # What a preposition brings is the thing, whether or not it has a name.
            if found or (word in inner and not carrier.types):
                return found
        return []

    def _described(self, head: Token) -> int:
        """The polarity that adjectives give: "reduced A", "mutant A"."""
        polarity = 1
        for child in head.children:
            # In "A-reduced B", the adjective makes a statement of its own.
            plain = child != self._cue and not self.named(child) and not walk(child, [">npadvmod"])
            if child.dep_ == "amod" and plain:
                polarity *= _ADJECTIVES.get(child.lower_, direction_of(child) or 1)
        return polarity


def _is_opposed(mention: Mention, word: Token) -> bool:
    first = mention.node.first
    return word.doc[max(first - 2, 0) : first].text.lower() == "anti-"


def _carrier(word: Token) -> _Carrier | None:
    if carrier := look_up(word, _carriers()):
        return carrier
    direction = direction_of(word)
    return _Carrier("direction", direction, ["of", "in"]) if direction else None


@cache
def _carriers() -> dict[str, _Carrier]:
    return {
        word: _Carrier(group, table["polarity"], table["prepositions"], table.get("types"))
        for group, table in load("grammar/phrases").items()
        for word in inflected(table["words"])
    }
