"""Which of the dictionary's matches and the encoder's spans are worth a place in the text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files

from extract.abbreviations import is_balanced
from extract.dictionary import Match
from extract.encoder import Prediction
from extract.entities.definitions import Definitions
from extract.entities.linking import Linker
from extract.entities.mentions import STRONG_KINDS, Layout, Mention, kind_of, occurrences
from extract.entities.variants import find_variants
from kg.schema import ENTITY_TYPES
from kg.vocabulary.names import fold, is_symbol

_KINDS = frozenset(map(kind_of, ENTITY_TYPES))
_VAGUE = frozenset(
    fold(word)
    for line in (files(__package__) / "vague_words.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
    for word in line.split()
)
# The confidence that a span needs if it links to nothing.
_LEAST_FOR_GENES, _LEAST_FOR_OTHERS = 0.6, 0.75
_LOWER_CASE = re.compile("[a-z]{2}")


class Candidates:
    """The mentions that one text may hold, overlapping ones included."""

    def __init__(self, text: str, linker: Linker, definitions: Definitions) -> None:
        self._text, self._linker, self._definitions = text, linker, definitions

    def predicted(self, predictions: Sequence[Prediction]) -> list[Mention]:
        """The encoder's spans, and the other places where the same names stand."""
        named = defaultdict(list)
        for prediction in predictions:
            name = self._text[prediction.start : prediction.end].rstrip("-/,;: ")
            if prediction.kind in _KINDS and _is_well_formed(name):
                named[name].append(prediction)
        places = occurrences(self._text, named)
        inner = Layout(
            Mention(p.start, p.end, p.kind, None)
            for p in sorted(predictions, key=lambda p: p.start - p.end)
            if p.kind in STRONG_KINDS
        )
        mentions = []
        for name, tagged in named.items():
            votes = defaultdict[str, float](float)
            for prediction in tagged:
                votes[prediction.kind] += prediction.confidence
            kind = max(votes, key=lambda kind: (kind in STRONG_KINDS, votes[kind]))
            confidence = max(p.confidence for p in tagged if p.kind == kind)
            concept = self._linker.link(self._definitions.spelled_out(name), kind)
            if self._is_vague(name) or not (concept or self._is_new_name(name, kind, confidence)):
                continue
            spans = {(p.start, p.start + len(name)) for p in tagged}
            if kind in STRONG_KINDS and len(name) > 2:
                spans.update(p for p in places[name] if not inner.overlapping(p))
            kind = kind_of(concept.type) if concept else kind
            mentions += [Mention(*span, kind, concept, confidence) for span in sorted(spans)]
        return mentions

    def listed(self, matches: Sequence[Match]) -> Iterator[Mention]:
        """The dictionary's matches, each in its likeliest sense."""
        for start, end, senses in matches:
            name = self._text[start:end]
            if name in self._definitions or self._is_vague(name):
                continue
            if is_symbol(name) and (len(name) < 3 or self._is_shouted(start, end)):
                continue
            for concept in self._linker.rank(name, senses)[:1]:
                yield Mention(start, end, kind_of(concept.type), concept)

    def variants(self) -> Iterator[Mention]:
        return (Mention(*span, "variant", None) for span in find_variants(self._text))

    def _is_new_name(self, name: str, kind: str, confidence: float) -> bool:
        """Whether a span that links to nothing deserves a node of its own."""
        if not is_symbol(name) and self._linker.lexicon.is_word(name):
            return False
        return confidence >= (
            _LEAST_FOR_GENES if kind in ("gene", "variant") else _LEAST_FOR_OTHERS
        )

    def _is_vague(self, name: str) -> bool:
        folded = fold(name)
        if folded in _VAGUE:
            return not is_symbol(name)
        return _VAGUE.issuperset(folded.split()) and not self._linker.lexicon.lookup(name)

    def _is_shouted(self, start: int, end: int) -> bool:
        """Whether capitals tell nothing here, as in a heading or a title in upper case."""
        if not self._linker.lexicon.is_word(self._text[start:end]):
            return False
        around = self._text[max(0, start - 15) : end + 15]
        return self._text[end : end + 1] == ":" or not _LOWER_CASE.search(around)


def _is_well_formed(name: str) -> bool:
    return any(map(str.isalpha, name)) and is_balanced(name)
