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
from kg.vocabulary import default_lexicon

# Any construction sees through these groups of phrases.toml.
_TRANSPARENT = frozenset({"part", "specimen"})
# A phrase takes these for granted, whatever doubt its sentence casts.
_BACKDROP = ("PROCESS_OF", "LOCATION_OF", "PART_OF", "ISA", "USES", "PRECEDES")


def propose(sentence: Sentence) -> Iterator[Proposal]:
    phrases = Phrases(sentence)
    for word in sentence.tokens:
        if word.pos_ in ("NOUN", "PROPN", "PRON") and (
            phrases.named(word) or phrases.carried(word)[1]
        ):
            for construction, end in constructions_of(word):
                yield from _read(construction, word, end, phrases)


def _read(rule: Construction, start: Token, end: Token, phrases: Phrases) -> Iterator[Proposal]:
    seconds = [
        referent._replace(excluded=word != end and is_excluded(word))
        for word in with_later(end)
        for referent in _names(word, rule.end, phrases)
    ]
    if not seconds:
        return
    firsts = [r for word in _sharing(start, end) for r in _names(word, rule.start, phrases)]
    for first, second in product(firsts, seconds):
        one, other = (
            Referent(r.mention) for r in ((second, first) if rule.reversed else (first, second))
        )
        statement = state(one, rule.meaning, other)
        if statement and (statement := _by_hierarchy(statement, rule)):
            negated, hedged = _modality(start, end, statement)
            negated |= rule.denies or second.excluded
            negated |= first.mention.entity.negated or second.mention.entity.negated
            route = "patients_with" if "sufferer" in second.through else None
            source, reliability = credit(rule.reliability, rule.name, route)
            yield Proposal(statement, negated, hedged, reliability, None, source)


def _sharing(start: Token, end: Token) -> list[Token]:
    """Both are placed by "A and B in the liver", and by "hepatic A and B"."""
    later = [w for w in with_later(start)[1:] if w < end or (end < start and not w.n_lefts)]
    earlier, word = [], start
    while start < end and word.dep_ == "conj" and not walk(word := word.head, [">prep|acl|relcl"]):
        earlier.append(word)
    return [*earlier, start, *later]


def _names(word: Token, groups: Sequence[str], phrases: Phrases) -> list[Referent]:
    """The name that the word heads, and those that its phrase holds by way of these groups."""
    named = phrases.named(word)
    if named and word.head != word and named[0].covers(word.head.i):
        # A name that no vocabulary has is a phrase like any other: "caudate haemorrhage".
        is_listed = not named[0].entity.concept.id.startswith("litbridge:")
        return [] if is_listed else [*map(Referent, phrases.ending(word))]
    allowed = _TRANSPARENT.union(groups)
    return [*map(Referent, named), *(r for r in phrases.carried(word)[1] if r.through <= allowed)]


def _modality(start: Token, end: Token, statement: Statement) -> tuple[bool, bool]:
    """Whether the clause around the two ends negates the statement, and whether it hedges it."""
    if start.is_ancestor(end):
        return False, start < end and statement.predicate not in _BACKDROP and is_hedged(start)
    top = next((word for word in start.ancestors if word.is_ancestor(end)), end)
    return is_negated(top), is_hedged(top)


def _by_hierarchy(statement: Statement, rule: Construction) -> Statement | None:
    """The vocabulary turns an ISA the right way round, and vetoes any other link between kin."""
    subject, object_ = statement.subject, statement.object
    if statement.predicate not in ("ISA", "COEXISTS_WITH"):
        return statement
    if _is_kind(object_, subject):
        statement = statement._replace(subject=object_, object=subject)
    elif not _is_kind(subject, object_):
        return None if rule.kin else statement
    return statement if statement.predicate == "ISA" else None


def _is_kind(narrow: Mention, wide: Mention) -> bool:
    parents = narrow.entity.concept.parents
    return wide.entity.concept.id in {*parents}.union(*map(default_lexicon().ancestors, parents))
