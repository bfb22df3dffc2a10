"""Relations that a preposition, a compound or an apposition states, with no cue word."""

from collections.abc import Iterator, Sequence
from itertools import product

from spacy.tokens import Token

from extract.grammar.constructions import Construction, constructions_of
from extract.grammar.modality import is_excluded, is_hedged, is_negated
from extract.grammar.paths import with_later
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
        if word.pos_ in ("NOUN", "PROPN", "PRON") and phrases.has_name(word):
            for construction, end in constructions_of(word):
                yield from _read(construction, word, end, phrases)


def _read(rule: Construction, start: Token, end: Token, phrases: Phrases) -> Iterator[Proposal]:
    if not phrases.has_name(end):
        return
    seconds = [
        (mention, word != end and is_excluded(word))
        for word in with_later(end)
        for mention in _names(word, rule.end, phrases)
    ]
    if not seconds:
        return
    # "A and B in the liver" places both, and so does "hepatic A and B".
    sharing = (
        w for w in with_later(start) if w == start or w < end or (end < start and not w.n_lefts)
    )
    firsts = [mention for word in sharing for mention in _names(word, rule.start, phrases)]
    for first, (second, excluded) in product(firsts, seconds):
        ends = (second, first) if rule.reversed else (first, second)
        statement = state(Referent(ends[0]), rule.meaning, Referent(ends[1]))
        if statement and (statement := _by_hierarchy(statement, rule)):
            negated = rule.denies or excluded or first.entity.negated or second.entity.negated
            if not start.is_ancestor(end):
                # The path runs through a clause, which is what the sentence asserts.
                top = next((word for word in start.ancestors if word.is_ancestor(end)), end)
                negated, hedged = negated or is_negated(top), is_hedged(top)
            else:
                hedged = start < end and statement.predicate not in _BACKDROP and is_hedged(start)
            source = f"pattern:{rule.name}"
            yield Proposal(statement, negated, hedged, rule.reliability, None, source)


def _names(word: Token, groups: Sequence[str], phrases: Phrases) -> list[Mention]:
    """The name that the word heads, and those that its phrase holds by way of these groups."""
    allowed = _TRANSPARENT.union(groups)
    held = [r.mention for r in phrases.carried(word)[1] if r.through <= allowed]
    named = phrases.named(word)
    if named and word.head != word and named[0].covers(word.head.i):
        # A name that no vocabulary has is a phrase like any other: "caudate haemorrhage".
        is_listed = not named[0].entity.concept.id.startswith("litbridge:")
        return [] if is_listed else phrases.ending(word)
    return named + held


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
