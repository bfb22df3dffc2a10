"""The steps from a document's matches and predictions to its entities."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from extract.abbreviations import Abbreviation, find_abbreviations
from extract.dictionary import Dictionary, Match
from extract.encoder import Prediction
from extract.entities import coordination
from extract.entities.alleles import tied_variants
from extract.entities.ambiguity import genes_of_diseases, settled, without_repeats
from extract.entities.criteria import excluded_places
from extract.entities.definitions import Definitions
from extract.entities.denial import Denial, find_denials
from extract.entities.given import given_mention
from extract.entities.headings import heading_concepts
from extract.entities.linking import Linker
from extract.entities.matched import matched
from extract.entities.mentions import Layout, Mention, best_first
from extract.entities.nesting import inner_mentions
from extract.entities.selection import combine
from extract.entities.tagged import Judge, Tagged
from extract.entities.trials import listed_concepts
from extract.entities.unlinked import is_medicine, unlinked_concept
from extract.sentences import find_sentences
from extract.tokens import find_words
from kg.errors import LitbridgeError
from kg.records import Concept, Document, Entity, Listed, Span
from kg.vocabulary import Lexicon

MODES = ("dictionary", "model", "both")


class Recogniser:
    """Finds entities and links them. `mode` says whose spans count; the lexicon always links."""

    def __init__(self, lexicon: Lexicon, mode: str = "both") -> None:
        if mode not in MODES:
            raise LitbridgeError(f"Unknown entity mode {mode!r}; choose from {', '.join(MODES)}.")
        self._lexicon, self._mode = lexicon, mode
        self._linker, self._dictionary = Linker(lexicon), Dictionary(lexicon)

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
            mentions = self._recognise(text, definitions, matches, predictions, self._mode)
            for start, end in excluded_places(document):  # `listed` gives what they name.
                mentions = [m for m in mentions if not start <= m.span.start < end]
        else:
            mentions = [given_mention(e, self._linker, definitions) for e in document.entities]
        return self._entities(text, sentences, definitions, mentions)

    def headings(self, document: Document) -> tuple[Concept, ...]:
        """The concepts of the record's MeSH headings, less the check tags."""
        return heading_concepts(self._lexicon, document.headings)

    def listed(self, document: Document) -> tuple[Listed, ...]:
        """The concepts of a trial's conditions, interventions and exclusion criteria."""
        return listed_concepts(document, self._linker, self._by_dictionary)

    def _by_dictionary(self, text: str) -> tuple[Entity, ...]:
        definitions = Definitions(text, find_abbreviations(text), self._linker)
        matches = self._dictionary.matches(text)
        mentions = self._recognise(text, definitions, matches, (), "dictionary")
        words = find_words(text)
        sentences = [Span(words[s[0]].start, words[s[-1]].end) for s in find_sentences(text, words)]
        return self._entities(text, sentences, definitions, mentions)

    def _entities(
        self,
        text: str,
        sentences: Sequence[Span],
        definitions: Definitions,
        mentions: Sequence[Mention],
    ) -> tuple[Entity, ...]:
        grouped = _by_sentence(_in_order(mentions), sentences)
        variants = tied_variants(text, [group for _, group in grouped])
        entities: list[Entity] = []
        for sentence, group in grouped:
            denials = [d for d in find_denials(text, sentence) if _is_free(d.cue, group)]
            negated = False
            for mention in (variants.get(mention, mention) for mention in group):
                concept = mention.concept or self._local(mention, definitions)
                # What lies inside a denied mention is denied with it.
                negated = (negated and mention.nested) or _is_denied(mention, denials)
                flags = mention.nested, negated, mention.generic
                entities.append(Entity(f"T{len(entities) + 1}", *mention.span, concept, *flags))
        return tuple(entities)

    def _local(self, mention: Mention, definitions: Definitions) -> Concept:
        name = definitions.spelled_out(mention.span)
        is_drug = mention.kind == "chemical" and is_medicine(name)
        return unlinked_concept(self._lexicon, name, "drug" if is_drug else mention.kind)

    def _recognise(
        self,
        text: str,
        definitions: Definitions,
        matches: Sequence[Match],
        predictions: Sequence[Prediction],
        mode: str,
    ) -> list[Mention]:
        tagged = Tagged()
        if mode != "dictionary":
            tagged = Judge(text, self._linker, definitions).tagged(predictions)
        listed = [] if mode == "model" else list(matched(text, matches, self._linker, definitions))
        if mode == "dictionary":
            layout = Layout(best_first(listed))
        else:
            layout = combine(text, self._lexicon, tagged, listed)
        return self._refine(text, definitions, layout, [*tagged.mentions, *listed])

    def _refine(
        self, text: str, definitions: Definitions, layout: Layout, candidates: Sequence[Mention]
    ) -> list[Mention]:
        """Read the chosen mentions in the light of the whole document, and look inside them."""
        for mention in settled(text, list(layout), self._linker):
            layout.put(mention)
        definitions.apply(layout, candidates)
        for mention in list(genes_of_diseases(text, layout, self._linker)):
            layout.put(mention)
        coordination.widen(text, layout, self._linker)
        chosen = []
        for mention in list(layout):
            name = definitions.spelled_out(mention.span)
            if concepts := coordination.conjuncts(name, mention.kind, self._linker):
                # Each conjunct takes the whole span, and nothing else is sought inside it.
                chosen += [mention._replace(concept=concept) for concept in concepts]
                layout.clear(mention)
            else:
                chosen.append(mention)
        return without_repeats(text, [*chosen, *inner_mentions(text, layout, candidates)])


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
        denial.scope.start < mention.end
        and mention.start < denial.scope.end
        and (mention.kind == "disease" or not denial.conditions_only)
        for denial in denials
    )
