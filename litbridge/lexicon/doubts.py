"""Signs that a link, though published, joins two different things."""

from collections import defaultdict
from collections.abc import Sequence

from kg.vocabulary.names import fold, is_symbol
from litbridge.lexicon.terms import Term

# Words by which two labels of one thing often differ.
_FILLERS = frozenset(
    "a and cell complex disease disorder form in infection infectious of process s syndrome "
    "system the tissue to type with".split()
)
# Genes and organisms are linked by their own rules.
_EXEMPT = ("gene", "species")


class Doubts:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._headings = defaultdict(list)
        for term in terms:
            if term.source == "MESH":
                for text, name in zip(term.names, term.keys, strict=True):
                    if not is_symbol(text):
                        self._headings[name, term.kind].append(term)

    def are_about(self, a: Term, b: Term) -> bool:
        if a.kind in _EXEMPT or b.kind in _EXEMPT or a.labels & b.labels:
            return False
        return self.have_rival(a, b) or _differs(a, b) or _differs(b, a)

    def have_rival(self, a: Term, b: Term) -> bool:
        return a.kind not in _EXEMPT and (self._has_rival(a, b) or self._has_rival(b, a))

    def _has_rival(self, term: Term, other: Term) -> bool:
        """Whether the term's label is another heading's name: "cilium" is not Flagella."""
        if not other.id.startswith("MESH:") or term.id.startswith("MESH:"):
            return False
        if term.keys[0] in other.keys:
            return False
        if (term.keys[0], term.kind) in self._headings:
            return True
        # Of the headings that a term lists as synonyms, it is not one that shares no word with it.
        listed = {h for name in term.keys for h in self._headings.get((name, term.kind), ())}
        own = stems(term.label)
        return own.isdisjoint(stems(other.label)) and any(own & stems(h.label) for h in listed)


def _differs(term: Term, other: Term) -> bool:
    if term.kind == "chemical" or {term.source, other.source} == {"MONDO", "DOID"}:
        return False
    own, theirs = stems(term.label), stems(other.label)
    # A heading's label is formal, and often longer than what people say.
    if own == theirs or term.source == "MESH":
        return False
    # MeSH indexes a sign under a wider heading, as hemiparesis under Paresis.
    if term.source == "HP" and other.source == "MESH":
        return len(own) > 1 and own.isdisjoint(theirs) and set(term.keys).isdisjoint(other.keys)
    # A qualifier makes a subtype, unless a number identifies both or the other goes by this label.
    if own > theirs and not any(map(str.isdigit, theirs)) and term.labels.isdisjoint(other.keys):
        return True
    # A rare disease lists its signs among its names.
    if term.source == "HP" and other.labels.isdisjoint(term.keys):
        return 2 * len(own & theirs) <= len(own)
    is_unlike = 2 * len(own & theirs) < min(len(own), len(theirs))
    return is_unlike and set(term.keys).isdisjoint(other.keys)


def stems(name: str) -> set[str]:
    """How a name's words begin, in any order."""
    return {word[:5] for word in fold(name).split() if word not in _FILLERS}
