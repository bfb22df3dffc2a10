"""The steps from a document's matches and predictions to its entities."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from extract.abbreviations import Abbreviation
from extract.dictionary import Match
from extract.encoder import Prediction
from extract.entities import coordination, selection
from extract.entities.alleles import variant_concepts
from extract.entities.ambiguity import settled
from extract.entities.candidates import Candidates
from extract.entities.definitions import Definitions
from extract.entities.denial import Denial, find_denials
from extract.entities.given import given_mention
from extract.entities.headings import heading_concepts
from extract.entities.linking import Linker
from extract.entities.mentions import Layout, Mention
from extract.entities.unlinked import likely_type, unlinked_concept
from kg.errors import LitbridgeError
from kg.records import Concept, Document, Entity, Span
from kg.vocabulary import Lexicon

MODES = ("dictionary", "model", "both")


class Recogniser:
    """Finds entities and links them. `mode` says whose spans count; the lexicon always links."""

    def __init__(self, lexicon: Lexicon, mode: str = "both") -> None:
        if mode not in MODES:
            raise LitbridgeError(f"Unknown entity mode {mode!r}; choose from {', '.join(MODES)}.")
        self._lexicon, self._mode = lexicon, mode
        self._linker = Linker(lexicon)

    def entities(
        self,
        document: Document,
        sentences: Sequence[Span],
        abbreviations: Sequence[Abbreviation],
        matches: Sequence[Match],
        predictions: Sequence[Prediction],
    ) -> tuple[Entity, ...]:
        """In text order, an outer mention before those inside it."""
        text = document.text
        definitions = Definitions(text, abbreviations, self._linker)
        if document.entities is None:
            mentions = self._recognise(text, definitions, matches, predictions)
        else:
            mentions = [
                given_mention(text, e, self._linker, definitions) for e in document.entities
            ]
        grouped = _by_sentence(_in_order(mentions), sentences)
        variants = variant_concepts(text, [group for _, group in grouped])
        entities: list[Entity] = []
        for sentence, group in grouped:
            denials = [d for d in find_denials(text, sentence) if _is_free(d.cue, group)]
            negated = False
            for mention in group:
                concept = mention.concept or variants.get(mention)
                if concept is None:
                    name = definitions.spelled_out(mention.written(text))
                    concept = unlinked_concept(self._lexicon, name, likely_type(name, mention.kind))
                # What lies inside a denied mention is denied with it.
                negated = (negated and mention.nested) or _is_denied(mention, denials)
                number = f"T{len(entities) + 1}"
                entities.append(Entity(number, *mention.span, concept, mention.nested, negated))
        return tuple(entities)

    def headings(self, document: Document) -> tuple[Concept, ...]:
        """The concepts of the record's MeSH headings, less the check tags."""
        return heading_concepts(self._lexicon, document.headings)

    def _recognise(
        self,
        text: str,
        definitions: Definitions,
        matches: Sequence[Match],
        predictions: Sequence[Prediction],
    ) -> list[Mention]:
        candidates = Candidates(text, self._linker, definitions)
        predicted = [] if self._mode == "dictionary" else candidates.predicted(predictions)
        listed = [] if self._mode == "model" else list(candidates.listed(matches))
        if self._mode == "dictionary":
            layout = selection.longest_first(listed)
        else:
            layout = selection.combine(text, self._lexicon, predicted, listed)
        return self._refine(text, definitions, layout, [*predicted, *listed])

    def _refine(
        self, text: str, definitions: Definitions, layout: Layout, candidates: Sequence[Mention]
    ) -> list[Mention]:
        """Read the chosen mentions in the light of the whole document, and look inside them."""
        for mention in settled(text, list(layout), self._linker):
            layout.put(mention)
        definitions.apply(layout)
        coordination.widen(text, layout, self._linker)
        chosen = []
        for mention in list(layout):
            name = definitions.spelled_out(mention.written(text))
            if concepts := coordination.conjuncts(name, mention.kind, self._linker):
                # Each conjunct takes the whole span, and nothing else is sought inside it.
                chosen += [mention._replace(concept=concept) for concept in concepts]
                layout.clear(mention)
            else:
                chosen.append(mention)
        return [*chosen, *selection.inner_mentions(layout, candidates)]


def _in_order(mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Sort, and mark as nested each mention that an earlier one covers."""
    reach = -1
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        yield mention._replace(nested=mention.end <= reach)
        reach = max(reach, mention.end)


def _by_sentence(
    mentions: Iterator[Mention], sentences: Sequence[Span]
) -> list[tuple[Span, list[Mention]]]:
    groups: dict[Span, list[Mention]] = {}
    starts = [sentence.start for sentence in sentences]
    for mention in mentions:
        place = bisect_right(starts, mention.start)
        groups.setdefault(sentences[place - 1] if place else Span(0, 0), []).append(mention)
    return list(groups.items())


def _is_free(cue: Span, mentions: Sequence[Mention]) -> bool:
    """The cue of "migraine without aura" or "NO synthase" is part of a name."""
    return not any(mention.holds(cue) for mention in mentions)


def _is_denied(mention: Mention, denials: Sequence[Denial]) -> bool:
    return any(
        denial.scope.start <= mention.start < denial.scope.end
        and (mention.kind == "disease" or not denial.conditions_only)
        for denial in denials
    )
