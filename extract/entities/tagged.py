"""The encoder's spans as mentions, each name judged by all its places in the document."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extract.abbreviations import is_balanced
from extract.encoder import Prediction
from extract.entities.definitions import Definitions
from extract.entities.linking import Linker
from extract.entities.mentions import (
    ANATOMY,
    STRONG_KINDS,
    Layout,
    Mention,
    best_first,
    is_adjective,
    kind_of,
    occurrences,
)
from extract.entities.unlinked import growth_type
from extract.entities.vagueness import is_generic
from kg.records import Span
from kg.schema import ENTITY_TYPES
from kg.vocabulary.names import is_symbol

_KINDS = frozenset(map(kind_of, ENTITY_TYPES))
# The support that an unlinked name needs. A phrase needs more, since its ends are easily misjudged.
_LEAST_SUPPORT, _LEAST_FOR_PHRASE = 0.7, 0.85
_LEAST_BY_KIND = {"gene": 0.6, "disease": _LEAST_FOR_PHRASE, **dict.fromkeys(ANATOMY, 0.55)}
# The name less an isotope's label, and less what the encoder ran on into.
_NAME = re.compile(
    r"(?:(?:[DL]-)?\[\(?\d+\)?-?\d*[A-Z][a-z]?\]-?|(?:and|or|of|the|in|with) )*+(.+?)"
    r"(?:[-/,;:]|\([-+]/[-+]\)|[ -](?:induced|mediated|treated|knockout)"
    r"| (?:and|or|of|the|with|in|at|to|by|for)){0,4} ?",
    re.DOTALL,
)
_GENE_AND_VARIANT = re.compile(r"([A-Z][\w-]+?)[ -]?([A-Z]\d{2,4}[A-Z])")


class Tagged(NamedTuple):
    mentions: Sequence[Mention] = ()
    # Too weak to stand, but they vouch for a listed name that they overlap.
    doubted: Sequence[Mention] = ()


class Judge:
    """Gives each tagged name of a text one kind and concept, or doubts it."""

    def __init__(self, text: str, linker: Linker, definitions: Definitions) -> None:
        self._text, self._linker, self._definitions = text, linker, definitions

    def tagged(self, predictions: Sequence[Prediction]) -> Tagged:
        """The encoder's spans, and the other places where the same names stand."""
        spans = [mention for prediction in predictions for mention in self._tidied(prediction)]
        taken = Layout(best_first(m for m in spans if m.kind in STRONG_KINDS))
        by_name = defaultdict(list)
        for mention in spans:
            by_name[mention.written(self._text)].append(mention)
        places = occurrences(self._text, by_name)
        mentions: list[Mention] = []
        doubted: list[Mention] = []
        for name, same in by_name.items():
            untagged = [span for span in places[name] if not taken.overlapping(span)]
            if verdict := self._verdict(name, same, len(untagged)):
                spreads = verdict.kind in STRONG_KINDS and len(name) > 2 and not verdict.generic
                found = {mention.span for mention in same}.union(untagged if spreads else ())
                mentions += map(verdict.at, sorted(found))
            else:
                doubted += same
        return Tagged(mentions, doubted)

    def _tidied(self, prediction: Prediction) -> Iterator[Mention]:
        start, end, kind, confidence = prediction
        span = _closed(self._text, Span(start, end))
        name = span and _NAME.fullmatch(self._text, *span)
        if kind not in _KINDS or not name or not any(map(str.isalpha, name[1])):
            return
        mention = Mention(*name.span(1), kind, None, confidence)
        # The encoder often takes "BRAF V600E" for one gene.
        both = kind == "gene" and _GENE_AND_VARIANT.fullmatch(name[1])
        if both and not self._linker.link(name[1], kind) and self._linker.link(both[1], kind):
            yield mention._replace(end=mention.start + both.end(1))
            yield mention._replace(start=mention.start + both.start(2), kind="variant")
        else:
            yield mention

    def _verdict(self, name: str, tagged: Sequence[Mention], untagged: int) -> Mention | None:
        votes = defaultdict(list)
        for mention in tagged:
            votes[mention.kind].append(mention.confidence)
        for kind in sorted(votes, key=lambda kind: (kind not in STRONG_KINDS, -sum(votes[kind]))):
            # Each place where the encoder passed over the name counts against it.
            support = sum(votes[kind]) / (len(votes[kind]) + untagged * (kind in STRONG_KINDS))
            mention = tagged[0]._replace(kind=kind, confidence=max(votes[kind]))
            if verdict := self._accepted(name, mention, support):
                return verdict
        return None

    def _accepted(self, name: str, mention: Mention, support: float) -> Mention | None:
        tagged_as, spelled = mention.kind, self._definitions.spelled_out(mention.span)
        # The encoder knows tumours and lesions as tissue, too.
        if tagged_as == "tissue" and growth_type(spelled):
            mention = mention._replace(kind="disease", is_tissue=True)
        if concept := self._linker.link(spelled, mention.kind):
            mention = mention.linked(concept)
        if self._linker.is_vague(name):
            is_reported = is_generic(name, tagged_as) and support >= _least(name, tagged_as)
            return mention._replace(generic=True) if is_reported else None
        if concept:
            return mention
        # An adjective that leads to no noun, as "peripheral", names no one part of the body.
        is_site = tagged_as in ANATOMY and name.isalpha() and is_adjective(name)
        is_new = self._can_be_new(name, tagged_as, support)
        return mention._replace(generic=is_site) if is_new else None

    def _can_be_new(self, name: str, kind: str, support: float) -> bool:
        """Whether an unlisted name looks like the name of something."""
        if support < _least(name, kind) or len(name) < 2:
            return False
        if is_symbol(name) or " " in name or kind in ANATOMY:
            return True
        # Viruses and flies have genes such as "Tax" and "hedgehog".
        if self._linker.lexicon.is_word(name):
            return kind == "gene" and support >= _LEAST_FOR_PHRASE
        return kind in ("gene", "chemical") or not is_adjective(name)


def _least(name: str, kind: str) -> float:
    return _LEAST_BY_KIND.get(kind, _LEAST_FOR_PHRASE if " " in name else _LEAST_SUPPORT)


def _closed(text: str, span: Span) -> Span | None:
    """The span with a bracket that it cuts left out or closed, if one character will do that."""
    start, end = span
    options = (span, (start, end - 1), (start + 1, end), (start, end + 1), (start - 1, end))
    fitting = (Span(a, b) for a, b in options if 0 <= a < b and is_balanced(text[a:b]))
    return next(fitting, None)
