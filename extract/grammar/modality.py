"""Whether the statement that a word heads is negated or hedged, read from the dependency tree."""

import re
from collections.abc import Iterator

from spacy.tokens import Token

from extract.grammar.inflection import inflected

_NEGATORS = frozenset(
    "no not n't n’t never neither nor cannot none insignificant nonsignificant".split()
)
_NEGATIVE = re.compile(r"^(?:un(?!der)|non|independent|little$|absent$)|less$")
_FAILURES = inflected(
    "fail failure unable inability incapable insufficient ineffective lack absence without unlikely"
)
# "No evidence of an effect" and "did not show an effect" deny the effect.
_FINDINGS = inflected(
    "be is are was were have has had show shown find found observe detect see seen note reveal "
    "identify demonstrate exert exhibit play produce cause result lead led evidence sign "
    "significant able appear seem sufficient support confirm"
)

_MODALS = frozenset("may might could would should".split())
_DOUBTS = frozenset(
    "possibly probably perhaps potentially presumably likely putatively apparently possible "
    "probable potential putative presumed hypothetical suspected proposed candidate promising "
    "whether if".split()
)
# Whatever hangs from these is a guess, an aim or a question.
_WONDERING = inflected(
    "suggest hypothesize hypothesise hypothesis speculate postulate propose suspect presume "
    "assume believe thought appear seem likely possible possibility potential unclear unknown "
    "uncertain controversial investigate examine evaluate assess explore determine study test "
    "ask aim seek sought attempt elucidate clarify analyze analyse compare understand discuss "
    "suggestive question purpose objective goal tend"
)
_NOUNS_OF_DOUBT = inflected(
    "hypothesis possibility potential investigation evaluation assessment question study"
)
_TOPICS = inflected("effect influence impact role action")
# A finding stays one when it is merely the backdrop of a doubted statement.
_BACKDROP = frozenset("relcl acl amod appos parataxis".split())


def is_negated(word: Token) -> bool:
    return any(map(_is_denied, _sharing_negation(word)))


def has_negative_word(word: Token) -> bool:
    """Whether anything in the word's sentence could negate it, as "un-" or "-less" could."""
    return any(
        token.lower_ in _NEGATORS or token.lower_ in _FAILURES or _NEGATIVE.search(token.lower_)
        for token in word.sent
    )


def is_excluded(conjunct: Token) -> bool:
    """Whether a conjunct is the B of "A but not B"."""
    before = conjunct.doc[max(conjunct.head.i + 1, conjunct.left_edge.i - 3) : conjunct.i]
    words = [token.lower_ for token in before]
    return ("not" in words and "only" not in words) or "rather" in words


def _sharing_negation(word: Token) -> Iterator[Token]:
    """The word, and those above it whose negation reaches down to it."""
    yield word
    head = word.head
    if word.dep_ == "conj":
        links = {token.lower_ for token in word.doc[head.i : word.i] if token.dep_ == "cc"}
        own_clause = any(c.dep_ in ("nsubj", "nsubjpass", "aux", "auxpass") for c in word.children)
        if not own_clause and "but" not in links and (word.tag_ in ("VB", "VBN") or "or" in links):
            yield from _sharing_negation(head)
    elif word.dep_ in ("pobj", "pcomp"):
        if head.lower_ == "without" and head.dep_ != "conj":
            yield head
        elif head.head.lower_ in _FAILURES or (
            head.lower_ in ("of", "for", "in", "to") and head.head.lower_ in _FINDINGS
        ):
            yield from _sharing_negation(head.head)
    elif (
        word.dep_ in ("xcomp", "acomp", "attr", "dobj", "nsubjpass", "acl", "ccomp")
        and (head.lower_ in _FAILURES or head.lower_ in _FINDINGS)
        and not (word.dep_ == "ccomp" and word.i < head.i)
    ):
        yield from _sharing_negation(head)


def _is_denied(word: Token) -> bool:
    if word.lower_ in _FAILURES:
        return True
    for child in word.children:
        if _is_negator(child) and child.dep_ != "cc":
            return True
        # "No drug inhibited it", "inhibited neither A nor B".
        if child.dep_ in ("nsubj", "nsubjpass", "dobj") and any(
            _is_negator(token) and token.i < child.i for token in child.children
        ):
            return True
    return False


def _is_negator(token: Token) -> bool:
    following = token.doc[token.i + 1 : token.i + 2].text.lower()
    return token.lower_ in _NEGATORS and following not in ("only", "just", "surprisingly")


def is_hedged(word: Token) -> bool:
    # A title such as "Effects of A on B" names a topic, not a finding.
    topic = word.dep_ == "ROOT" and word.lower_ in _TOPICS and word.pos_ == "NOUN"
    if word.sent[-1].text == "?" or (topic and all(left.dep_ == "det" for left in word.lefts)):
        return True
    while True:
        if any(_casts_doubt(child) for child in word.children):
            return True
        if word.dep_ == "ROOT" or (word.dep_ in _BACKDROP and not _is_doubt(word.head, word)):
            return False
        if word.dep_ in ("conj", "advcl") and any(
            c.dep_.startswith("nsubj") for c in word.children
        ):
            return False
        if _is_doubt(word.head, word):
            return True
        word = word.head


def _casts_doubt(child: Token) -> bool:
    if child.dep_ == "aux":
        following = child.doc[child.i + 1 : child.i + 2].text
        return child.lower_ in _MODALS and not (child.lower_ == "could" and following == "not")
    return child.lower_ in _DOUBTS and child.dep_ in ("advmod", "amod", "mark", "compound")


def _is_doubt(head: Token, below: Token) -> bool:
    """Whether `head` puts in doubt the part of the sentence under `below`."""
    if head.pos_ == "NOUN":
        return head.lower_ in _NOUNS_OF_DOUBT and below.dep_ in ("acl", "ccomp", "prep")
    return head.lower_ in _WONDERING and below.dep_ not in ("conj", "advcl", "nsubj", *_BACKDROP)
