"""Which of the dictionary's matches and the encoder's spans are worth a place in the text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from extract.abbreviations import is_balanced
from extract.dictionary import Match
from extract.encoder import Prediction
from extract.entities.definitions import Definitions
from extract.entities.linking import Linker
from extract.entities.mentions import (
    ANATOMY,
    STRONG_KINDS,
    Layout,
    Mention,
    is_adjective,
    kind_of,
    occurrences,
)
from extract.entities.variants import find_variants
from kg.records import Span
from kg.schema import ENTITY_TYPES
from kg.vocabulary.names import is_symbol

_KINDS = frozenset(map(kind_of, ENTITY_TYPES))
# The confidence that an unlinked span needs: less for genes, variants and symbols, often new.
_LEAST_CONFIDENCE, _LEAST_IF_OFTEN_NEW = 0.75, 0.6
_LOWER_CASE = re.compile("[a-z]{2}")
_STOP = re.compile("[a-z]{3}[.;] ")
_LOOSE_END = re.compile(r"(?:[-/,;:]| (?:and|or|of|the|with))+ ?$")
_GENE_AND_VARIANT = re.compile(r"([A-Z][\w-]+?)[ -]?([A-Z]\d{2,4}[A-Z])")


class Candidates:
    """The mentions that one text may hold, overlapping ones included."""

    def __init__(self, text: str, linker: Linker, definitions: Definitions) -> None:
        self._text, self._linker, self._definitions = text, linker, definitions

    def predicted(self, predictions: Sequence[Prediction]) -> list[Mention]:
        """The encoder's spans, and the other places where the same names stand."""
        tagged = [mention for prediction in predictions for mention in self._tidied(prediction)]
        taken = Layout(mention for mention in tagged if mention.kind in STRONG_KINDS)
        by_name = defaultdict(list)
        for mention in tagged:
            by_name[mention.written(self._text)].append(mention)
        places = occurrences(self._text, by_name)
        mentions = []
        for name, same in by_name.items():
            if verdict := self._verdict(name, same):
                spans = {mention.span for mention in same}
                if verdict.kind in STRONG_KINDS and len(name) > 2:
                    spans.update(span for span in places[name] if not taken.overlapping(span))
                mentions += [verdict.at(span) for span in sorted(spans)]
        return mentions

    def listed(self, matches: Sequence[Match]) -> Iterator[Mention]:
        """The dictionary's matches, each in its likeliest sense, and the plain variants."""
        for start, end, senses in matches:
            name = self._text[start:end]
            if name in self._definitions or self._linker.is_vague(name) or _STOP.search(name):
                continue
            if is_symbol(name) and (len(name) < 3 or self._is_shouted(start, end)):
                continue
            if concept := self._linker.likeliest(name, senses):
                yield Mention(start, end, kind_of(concept.type), concept)
        yield from (Mention(*span, "variant", None) for span in find_variants(self._text))

    def _tidied(self, prediction: Prediction) -> Iterator[Mention]:
        start, end, kind, confidence = prediction
        name = _LOOSE_END.sub("", self._text[start:end])
        if kind not in _KINDS or not any(map(str.isalpha, name)) or not is_balanced(name):
            return
        mention = Mention(start, start + len(name), kind, None, confidence)
        # The encoder often takes "BRAF V600E" for one gene.
        both = kind == "gene" and _GENE_AND_VARIANT.fullmatch(self._text, *mention.span)
        if both and not self._linker.link(name, kind) and self._linker.link(both[1], kind):
            yield mention.at(Span(*both.span(1)))
            yield mention.at(Span(*both.span(2)))._replace(kind="variant")
        else:
            yield mention

    def _verdict(self, name: str, tagged: Sequence[Mention]) -> Mention | None:
        """One kind and concept for a name throughout the document, if it deserves a node."""
        votes = defaultdict[str, float](float)
        for mention in tagged:
            votes[mention.kind] += mention.confidence
        kind = max(votes, key=lambda kind: (kind in STRONG_KINDS, votes[kind]))
        best = max((m for m in tagged if m.kind == kind), key=lambda m: m.confidence)
        if self._linker.is_vague(name):
            return None
        if concept := self._linker.link(self._definitions.spelled_out(name), kind):
            return best.linked(concept)
        often_new = kind in ("gene", "variant") or is_symbol(name)
        is_sure = best.confidence >= (_LEAST_IF_OFTEN_NEW if often_new else _LEAST_CONFIDENCE)
        return best if is_sure and self._can_be_new(name, kind) else None

    def _can_be_new(self, name: str, kind: str) -> bool:
        """Whether an unlisted name looks like the name of something."""
        if is_symbol(name):
            return len(name) > 1
        if " " in name:
            return True
        return not self._linker.lexicon.is_word(name) and (
            kind in ("gene", "chemical", *ANATOMY) or not is_adjective(name)
        )

    def _is_shouted(self, start: int, end: int) -> bool:
        """Whether capitals tell nothing here, as in a heading or a title in upper case."""
        if not self._linker.lexicon.is_word(self._text[start:end]):
            return False
        around = self._text[max(0, start - 15) : end + 15]
        return self._text[end : end + 1] == ":" or not _LOWER_CASE.search(around)
