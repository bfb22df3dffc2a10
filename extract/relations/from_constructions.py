"""Relations that a preposition, a compound or an apposition states, with no cue word."""

from collections.abc import Iterator, Sequence
from itertools import product

from spacy.tokens import Token

from extract.grammar.constructions import Construction, constructions_of
from extract.grammar.frames import credit
from extract.grammar.modality import is_excluded, is_hedged, is_negated
from extract.grammar.paths import walk, with_later
from extract.grammar.phrases import Phrases, Referent
from extract.notes import Mention, Sentence
from extract.relations.predicates import Statement, state
from extract.relations.proposals import Proposal
from kg.vocabulary import Lexicon

# Any construction sees through these groups of phrases.toml.
_TRANSPARENT = frozenset({"part", "specimen"})
# A phrase takes these for granted, whatever doubt its sentence casts.
_BACKDROP = ("PROCESS_OF", "LOCATION_OF", "PART_OF", "ISA", "USES", "PRECEDES")


def propose(sentence: Sentence, lexicon: Lexicon) -> Iterator[Proposal]:
    phrases = Phrases(sentence)
    for word in sentence.tokens:
        if word.pos_ in ("NOUN", "PROPN", "PRON") and (
            phrases.named(word) or phrases.carried(word)[1]
        ):
            for construction, end in constructions_of(word):
                if phrases.has_name(end):
                    yield from _read(construction, word, end, phrases, lexicon)


def _read(
    rule: Construction, start: Token, end: Token, phrases: Phrases, lexicon: Lexicon
) -> Iterator[Proposal]:
    if not (seconds := _far_names(start, end, rule, phrases)):
        return
    firsts = [r for word in _sharing(start, end) for r in _names(word, rule.start, phrases)]
    for first, second in product(firsts, seconds):
        ends = [Referent(first.mention), Referent(second.mention)]
        one, other = ends[::-1] if rule.reversed else ends
        statement = _by_hierarchy(state(one, rule.meaning, other), rule, lexicon)
        if statement and (modality := _modality(rule, start, end, statement)):
            negated, hedged = modality
            route = "patients_with" if "sufferer" in second.through else None
            source, reliability = credit(rule.reliability, rule.name, route)
            yield Proposal(statement, negated or second.excluded, hedged, reliability, None, source)


def _sharing(start: Token, end: Token) -> list[Token]:
    """Both are placed by "A and B in the liver", and by "hepatic A and B"."""
    later = [w for w in with_later(start)[1:] if w < end or (end < start and not w.n_lefts)]
    earlier, word = [], start
    while start < end and word.dep_ == "conj" and not walk(word := word.head, [">prep|acl|relcl"]):
        earlier.append(word)
    return [*earlier, start, *later]


def _names(word: Token, groups: Sequence[str], phrases: Phrases) -> list[Referent]:
    """The name that holds the word, and those that its phrase holds by way of these groups."""
    allowed = _TRANSPARENT.union(groups)
    held = (referent for referent in phrases.carried(word)[1] if referent.through <= allowed)
    return [*map(Referent, phrases.named(word)), *held]


def _far_names(start: Token, end: Token, rule: Construction, phrases: Phrases) -> list[Referent]:
    if whole := next((mention for mention in phrases.named(end) if mention.covers(start.i)), None):
        # A name that no vocabulary has is a phrase like any other: "hypothalamic amenorrhoea".
        is_unlisted = whole.entity.concept.id.startswith("litbridge:")
        return [*map(Referent, phrases.ending(end))] if is_unlisted else []
    return [
        referent._replace(excluded=word != end and is_excluded(word))
        for word in with_later(end)
        for referent in _names(word, rule.end, phrases)
    ]


def _modality(
    rule: Construction, start: Token, end: Token, statement: Statement
) -> tuple[bool, bool] | None:
    """Whether the statement is negated and whether it is hedged, or None if it is not made."""
    subject, predicate, object_, *_ = statement
    denied = predicate != "ISA" and any(
        mention.entity.negated and mention.type == "disease" for mention in (subject, object_)
    )
    # "No tumour in the liver" denies where it is, and "no tumour after surgery" says nothing.
    if denied and (end < start or predicate not in ("PROCESS_OF", "LOCATION_OF")):
        return None
    if start.is_ancestor(end):
        return denied or rule.denies, start < end and predicate not in _BACKDROP and is_hedged(
            start
        )
    verb = next((word for word in start.ancestors if word.is_ancestor(end)), end)
    # "It did not lower A in patients" neither places A nor denies its place.
    if is_negated(verb) and not (rule.asserted or denied):
        return None
    return denied or is_negated(verb), is_hedged(verb)


def _by_hierarchy(
    statement: Statement | None, rule: Construction, lexicon: Lexicon
) -> Statement | None:
    """The vocabulary turns an ISA the right way round, and vetoes any other link between kin."""
    if statement is None or statement.predicate not in ("ISA", "COEXISTS_WITH"):
        return statement
    subject, object_ = statement.subject, statement.object
    if _is_kind(object_, subject, lexicon):
        statement = statement._replace(subject=object_, object=subject)
    elif not _is_kind(subject, object_, lexicon):
        return None if rule.kin else statement
    return statement if statement.predicate == "ISA" else None


def _is_kind(narrow: Mention, wide: Mention, lexicon: Lexicon) -> bool:
    parents = narrow.entity.concept.parents
    return wide.entity.concept.id in {*parents}.union(*map(lexicon.ancestors, parents))
