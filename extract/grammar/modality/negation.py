"""The cues of negation, and how far each reaches. The word lists are model-labelled."""

import re
from collections.abc import Iterator

from spacy.tokens import Span, Token

from extract.grammar.inflection import inflected
from extract.grammar.modality.scope import (
    Kind,
    Scope,
    beside,
    children,
    holders,
    infinitives,
    objects,
    that_clauses,
)

NOT = frozenset("not n't n’t never cannot".split())
_NO = frozenset("no neither none".split())
_RATHER = {"rather": "than", "instead": "of"}
_FAILURES = inflected("fail failure unable inability incapable impossible")
_ABSENCES = inflected("lack absence devoid")
_ANTONYMS = frozenset(
    """unaffected unchanged unaltered unrelated uncorrelated unassociated uninfluenced unimpaired
    undetectable undetected unresponsive unnecessary unsuccessful unlikely independent insensitive
    ineffective inefficacious insufficient insignificant nonsignificant dispensable""".split()
)
# After these, "not" denies nothing.
_IDIOMS = frozenset("only just merely simply surprisingly unexpectedly least".split())
# And after these it denies only a degree: "did not completely block".
_DEGREES = frozenset(
    """always completely entirely exclusively fully totally solely necessarily all more less better
    worse inferior superior""".split()
)
# What "has not been studied" is open, not denied.
_UNTRIED = frozenset("studied investigated examined evaluated assessed tested compared".split())
# "No evidence of an effect" and "did not show an effect" deny the effect.
_TRANSPARENT = inflected(
    """be is are was were been have has had show shown find found observe detect see seen note
    reveal identify demonstrate exert exhibit display play produce cause result lead led occur
    evidence sign indication significant able capable ability appear seem
    sufficient true support confirm suggest indicate provide confer offer undergo likely"""
)
# These pass a denial on through a preposition.
_LINKED = inflected("evidence sign indication result lead led capable")
_USEFUL = frozenset("effective efficacious useful helpful beneficial successful".split())
# "The increase was not significant".
_NOTICEABLE = frozenset("significant detectable evident apparent present observable".split())
_ABSTRACT = re.compile(r"(?:[st]ion|sis|ment|nce|ing|ity|effect|efficacy|change|crease|role)s?$")
_SUBJECTS = "nsubj nsubjpass"


def scopes(sentence: Span) -> Iterator[Scope]:
    for word in sentence:
        kind, targets = _read(word)
        if targets:
            yield Scope.spread(kind, targets, _phrase if kind is Kind.EXCLUSION else _denied)


def is_abstract(word: Token) -> bool:
    """Whether a noun names something that happens, rather than a thing."""
    return word.lower_ in _LINKED or bool(_ABSTRACT.search(word.lower_))


def _read(word: Token) -> tuple[Kind, list[Token]]:
    """What kind of cue the word is, and the words that it bears on directly, if any."""
    lower = word.lower_
    if lower in NOT:
        return _read_not(word)
    # "NO" is nitric oxide.
    if lower in _NO and word.text != "NO":
        return Kind.NEGATION, _read_no(word)
    if lower in _FAILURES:
        return Kind.NEGATION, _attempted(word)
    if lower in _ABSENCES or lower == "absent":
        return Kind.ABSENCE, _absent(word)
    if lower in _ANTONYMS:
        doubted = that_clauses(word) if lower == "unlikely" else []
        return Kind.ANTONYM, [word, *doubted, *_attempted(word), *_noticed(word)]
    if lower == "without" and beside(word, -2) != "with":
        done = children(word, "pcomp") or _stranded_gerund(word)
        return (Kind.NEGATION, done) if done else (Kind.ABSENCE, children(word, "pobj"))
    if lower == "from" and beside(word, -1) == "far":
        return Kind.NEGATION, children(word, "pcomp")
    if lower in _RATHER and beside(word, 1) == _RATHER[lower]:
        return Kind.EXCLUSION, _following(word.nbor())
    # "A did not bind, nor did it inhibit B".
    if lower == "nor" and (second := _following(word)) and children(second[0], _SUBJECTS):
        return Kind.NEGATION, second
    if lower == "little" and word.dep_ == "amod" and beside(word, 1) not in ("or", "to"):
        return Kind.ANTONYM, _with_verb(word.head) if is_abstract(word.head) else []
    return Kind.NEGATION, []


def _read_not(word: Token) -> tuple[Kind, list[Token]]:
    before, after = beside(word, -1), beside(word, 1)
    if after in _IDIOMS or before in ("or", "if"):
        return Kind.NEGATION, []
    # The verb that "A binds, whereas B does not" denies is left out. It is not the first.
    elided = word.head.i < word.i - 1 and after in ("", ".", ",", ";")
    if elided or after in _DEGREES or word.head.lower_ in _UNTRIED:
        return Kind.NEGATION, [word]
    if word.lower_ == "not" and before in ("but", "and", ",", "(", "though", "although"):
        following = _following(word)
        verbal = following and following[0].pos_ in ("VERB", "ADJ") and following[0].dep_ != "amod"
        return Kind.NEGATION if verbal else Kind.EXCLUSION, following
    return Kind.NEGATION, [word.head]


def _read_no(word: Token) -> list[Token]:
    after = beside(word, 1)
    if after in ("doubt", "matter", ".", "-") or after.isdigit():
        return []
    if after in _DEGREES:
        return [word]
    if after == "longer":
        return [word.nbor().head]
    if word.dep_ in (*_SUBJECTS.split(), "dobj"):
        return [*_with_verb(word), *objects(word, "of")]
    # In "little or no effect", the noun may hang from "little".
    return _with_verb(word.head.head if word.dep_ == "conj" else word.head)


def _with_verb(noun: Token) -> list[Token]:
    """Denying a subject or object denies its clause: "no drug inhibited it"."""
    if noun.dep_ == "conj" and noun.head.lower_ == "little":
        return [noun, *_with_verb(noun.head)]
    core = noun.dep_ in ("nsubj", "nsubjpass", "dobj", "attr")
    return [noun, noun.head] if core else [noun]


def _attempted(word: Token) -> list[Token]:
    """What failed to happen. "Heart failure" has nothing of the kind."""
    verbs = [verb for each in (word, *objects(word, "of")) for verb in infinitives(each)]
    return verbs or _uses(word)


def _uses(word: Token) -> list[Token]:
    """The "preventing" of "effective in preventing", or the "treatment" of "in the treatment"."""
    brought = [each for holder in holders(word) for each in objects(holder, "of in at for")]
    nominal = word.lower_.removeprefix("in").removeprefix("un") in _USEFUL
    return [each for each in brought if each.dep_ == "pcomp" or (nominal and is_abstract(each))]


def _absent(word: Token) -> list[Token]:
    if "presence" in (beside(word, -2), beside(word, -3), beside(word, 2)):
        return []
    if word.lower_ == "absent" or (word.dep_ == "acomp" and not word.n_rights):
        return [word.head] if word.dep_ == "amod" else children(word.head, _SUBJECTS)
    return [*objects(word, "of"), *children(word, "dobj")] or children(word, "nsubj npadvmod")


def _noticed(word: Token) -> list[Token]:
    """The subject of "was significant" or "was undetectable"."""
    seen = word.lower_ in _NOTICEABLE or word.lower_[2:] in _NOTICEABLE
    return children(word.head, "nsubj") if seen and word.dep_ == "acomp" else []


def _following(cue: Token) -> list[Token]:
    """The head of the phrase that comes after a cue."""
    end = cue.sent.end
    if cue.i + 1 == end:
        return []
    end = next((word.i for word in cue.doc[cue.i + 2 : end] if word.text in ",;)"), end)
    head = cue.nbor()
    while cue.i < head.head.i < end and head.dep_ not in ("ROOT", "nsubj", "nsubjpass"):
        head = head.head
    return [head]


def _stranded_gerund(preposition: Token) -> list[Token]:
    """The tree may hang the "affecting" of "without affecting" from the main verb."""
    following = [] if preposition.n_rights else _following(preposition)
    return [word for word in following if word.tag_ == "VBG"]


def _phrase(word: Token) -> list[Token]:
    return [*children(word, "conj appos compound nmod pobj"), *children(word, "prep", "of")]


def _denied(word: Token) -> list[Token]:
    """The words to which a word passes on its negation."""
    below = [conjunct for conjunct in children(word, "conj") if _shares_negation(conjunct)]
    if word.lower_ in _FAILURES or word.lower_ in _USEFUL:
        return below + _attempted(word)
    if word.lower_ not in _TRANSPARENT:
        return below
    below += _noticed(word) + (objects(word, "of for in to") if word.lower_ in _LINKED else [])
    # Whether "it is not so that" denies its clause is for the "so" to say.
    clauses = that_clauses(word) + infinitives(word) if word.pos_ != "VERB" else that_clauses(word)
    complements = children(word, "acomp attr")
    return below + (complements or [*clauses, *children(word, "xcomp oprd dobj nsubjpass")])


def _shares_negation(conjunct: Token) -> bool:
    between = conjunct.doc[conjunct.head.i : conjunct.i]
    links = {word.lower_ for word in between if word.dep_ == "cc"}
    if "but" in links or children(conjunct, "nsubj nsubjpass aux auxpass neg"):
        return False
    return conjunct.tag_ == "VB" or "and" not in links
