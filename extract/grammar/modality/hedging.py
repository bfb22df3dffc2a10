"""The cues of doubts, aims and questions, and how far each reaches. Model-labelled."""

from collections.abc import Iterator

from spacy.tokens import Span, Token

from extract.grammar.inflection import inflected
from extract.grammar.modality.negation import NOT
from extract.grammar.modality.scope import (
    Kind,
    Scope,
    beside,
    children,
    infinitives,
    objects,
    that_clauses,
)

_MODALS = frozenset("may might could would".split())
_ADVERBS = frozenset(
    """possibly probably perhaps maybe potentially presumably likely putatively apparently seemingly
    conceivably plausibly supposedly hypothetically theoretically purportedly""".split()
)
_ADJECTIVES = frozenset(
    """possible probable potential putative presumed presumptive hypothetical hypothesized likely
    hypothesised suspected postulated proposed supposed plausible conceivable unlikely""".split()
)
# What these bring is a guess.
_GUESSES = inflected(
    """suggest hypothesize hypothesise speculate postulate propose suspect presume assume believe
    suppose thought think imply"""
)
# So is the clause that these bring.
_GUESSES_THAT = inflected(
    """indicate appear seem expect argue hypothesis possibility speculation assumption
    suggestion notion idea"""
)
# And what one "cannot exclude".
_DISMISSALS = inflected("exclude rule")
_INQUIRIES = inflected(
    """investigate examine evaluate assess explore determine study test ask elucidate clarify
    analyze analyse compare understand discuss review address characterize characterise ascertain
    verify"""
)
_ASKERS = "we authors study studies trial trials paper article review work"
_EFFORTS = inflected("aim seek sought attempt try intend hope plan")
_PURPOSES = inflected("aim purpose objective goal")
_STUDIES = inflected("investigation evaluation assessment study trial comparison examination")
_TOPICS = inflected("effect influence impact role action efficacy")
_OPEN = frozenset(
    """unknown unclear uncertain controversial elusive obscure debated debatable unresolved
    unexplored undefined undetermined unproven inconclusive""".split()
)
# These leave a matter open when negated: "is not known".
_SETTLED = frozenset("known clear understood established defined proven reported described".split())
_HOPES = frozenset("candidate promising".split())
# What is said of those who are studied is not in doubt.
_STUDIED = inflected("patient subject volunteer participant children women men mice rat case")
_SUBJECTS = "nsubj nsubjpass csubj csubjpass"
_CLAUSES = "ccomp xcomp acomp oprd attr"


def scopes(sentence: Span) -> Iterator[Scope]:
    for word in sentence:
        for kind, targets in ((Kind.DOUBT, _doubted(word)), (Kind.AIM, _sought(word))):
            if targets:
                yield Scope.spread(kind, targets, _below)


def _doubted(word: Token) -> list[Token]:
    lower = word.lower_
    if lower in _MODALS:
        # "Could not" and "could be detected" tell what was found.
        found = word.head.lower_ in ("detected", "seen", "observed", "found", "demonstrated")
        able = lower == "could" and (beside(word, 1) in NOT or found)
        return [word.head] if word.tag_ == "MD" and not able else []
    if lower == "?":
        return [word.sent.root, *children(word.sent.root, "parataxis appos nsubj"), word.head]
    if lower == "whether" or (lower == "if" and word.head.dep_ == "ccomp"):
        return [word.head]
    if lower in _ADVERBS and word.dep_ not in ("acomp", "amod"):
        return [word.head]
    if lower in _ADJECTIVES and word.dep_ in ("amod", "compound"):
        return [] if beside(word, -1) in ("all", "every", "best") else _with_verb(word.head)
    if lower in _ADJECTIVES and word.dep_ == "acomp":
        # "It is possible to" speaks of what can be done.
        clauses = that_clauses(word) + ([] if lower == "possible" else infinitives(word))
        return clauses or [s for s in children(word.head, "nsubj") if s.pos_ == "NOUN"]
    if lower in _GUESSES:
        # "We propose a method" doubts nothing.
        things = "" if lower.startswith("propos") else "dobj nsubjpass dep"
        return [*that_clauses(word), *children(word, f"{_CLAUSES} {things}"), *objects(word, "as")]
    if lower in _GUESSES_THAT:
        return [*that_clauses(word), *(c for c in children(word, _CLAUSES) if c.i > word.i)]
    if lower in _DISMISSALS and children(word, "neg aux", " ".join(NOT)):
        return [*that_clauses(word), *children(word, "dobj nsubjpass")]
    if lower in ("suggestive", "possibility", "hypothesis"):
        return objects(word, "of")
    return []


def _sought(word: Token) -> list[Token]:
    lower = word.lower_
    if lower in _HOPES and word.dep_ in ("amod", "compound"):
        return _with_verb(word.head)
    if lower in _OPEN or (lower in _SETTLED and _is_unsettled(word)):
        verb = word.head if word.dep_ in ("acomp", "attr", "oprd") else word
        return [*children(verb, f"{_SUBJECTS} ccomp xcomp"), *objects(word, "about")]
    if word.pos_ == "NOUN":
        return _sought_by_noun(word)
    if lower in _EFFORTS:
        return [*children(word, "xcomp"), *objects(word, "at")]
    if lower in _INQUIRIES and _is_inquiry(word):
        # "We determined that" reports a finding.
        if that_clauses(word):
            return []
        itself = [word] if children(word, "neg") or children(word, "nsubj", _ASKERS) else []
        return [*itself, *children(word, "ccomp dobj nsubjpass"), *objects(word, "for as in")]
    # Advice and conditions are no findings either.
    return [word.head] if lower in ("if", "should") and word.dep_ in ("mark", "aux") else []


def _sought_by_noun(word: Token) -> list[Token]:
    lower = word.lower_
    if lower in _PURPOSES and word.dep_ == "nsubj":
        return children(word.head, "xcomp ccomp")
    if lower in _STUDIES:
        return objects(word, "of on into in for")
    if lower in ("potential", "promise") and not children(word, "compound"):
        return [*children(word, "acl"), *objects(word, "of for as in")]
    # A title such as "Effects of A on B" names a topic, not a finding.
    topic = lower in _TOPICS and word.dep_ == "ROOT"
    return [word] if topic and all(left.dep_ == "det" for left in word.lefts) else []


def _is_unsettled(word: Token) -> bool:
    before = word.doc[max(word.i - 4, word.sent.start) : word.i]
    return any(t.lower_ in (*NOT, "poorly", "little", "remains", "remain") for t in before)


def _is_inquiry(verb: Token) -> bool:
    """A gene that "determines" a trait asks nothing."""
    if not verb.lower_.startswith("determin"):
        return True
    return children(verb, "nsubj agent") == children(verb, "nsubj", _ASKERS)


def _with_verb(noun: Token) -> list[Token]:
    """In "A is a possible cause of B", it is the whole clause that is in doubt."""
    return [noun.head] if noun.dep_ == "attr" else [noun]


def _below(word: Token) -> list[Token]:
    """What hangs from a word, less what the sentence takes for granted."""
    return [] if word.lower_ in _STUDIED else [c for c in word.children if not _is_backdrop(c)]


def _is_backdrop(word: Token) -> bool:
    """In "A-induced B may cause C, which raises D", only the causing is in doubt."""
    if word.dep_ in ("acl", "relcl"):
        return not children(word, "aux mark", "to that")
    if word.dep_ == "conj" and word.head.pos_ == "VERB" and word.head.lower_ in _INQUIRIES:
        return word.lower_ not in _INQUIRIES
    if word.dep_ in ("conj", "advcl"):
        return bool(children(word, _SUBJECTS)) and not children(word, "mark", "that whether")
    # The first half of "A inhibits B; it may ..." hangs from the second.
    earlier = word.dep_ == "ccomp" and word.i < word.head.i
    return earlier or word.dep_ in ("amod", "appos", "parataxis", "nsubj", "nsubjpass")
