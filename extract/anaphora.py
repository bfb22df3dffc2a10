"""Lets "this drug", "these kinases" and "it" stand for what they refer to, where that is clear."""

from collections.abc import Sequence
from itertools import pairwise

from spacy.tokens import Token

from extract.encoder.runtime import Node
from extract.grammar.inflection import inflected
from extract.notes import Mention, Sentence
from kg.schema import COMPOUNDS, MOLECULES

# The types of entity that a noun can stand for.
_SORTS = {
    noun: types
    for nouns, types in (
        ("drug agent medication medicine compound chemical antibiotic analogue", COMPOUNDS),
        ("inhibitor antagonist agonist blocker metabolite acid lipid steroid", COMPOUNDS),
        ("molecule substance peptide hormone toxin ligand", MOLECULES),
        ("gene protein enzyme kinase phosphatase protease receptor cytokine chemokine", {"gene"}),
        ("transporter channel isoform oncogene", {"gene"}),
        ("disease disorder syndrome illness infection tumor tumour cancer", {"disease"}),
        ("malignancy neoplasm complication symptom", {"disease"}),
        ("procedure technique operation", {"procedure"}),
        ("therapy treatment", {"procedure", "drug"}),
        ("mutation variant polymorphism allele", {"variant"}),
        ("virus bacterium bacteria pathogen organism parasite", {"species"}),
    )
    for noun in inflected(nouns)
}
# With "the" alone, other nouns too often name a kind, or something that has no name yet.
_DEFINITE = {"drug", "compound", "disease", "disorder", "syndrome", "enzyme", "protein"}
_SUBJECTS = ("nsubj", "nsubjpass")


def resolve_anaphors(sentences: Sequence[Sentence]) -> None:
    """Add a mention of the antecedent at each anaphor. Each link is one sentence long at most."""
    named = [[m for m in s.mentions if not m.entity.nested] for s in sentences]
    for sentence, (before, own) in zip(sentences, pairwise([[], *named]), strict=True):
        for word in sentence.tokens:
            if word.lower_ in ("it", "its", "they") or word.lower_ in _SORTS:
                earlier = [m for m in (*before, *own) if m.node.last < word.left_edge.i]
                if word.lower_ in _SORTS:
                    antecedents = _of_noun(word, earlier, own, sentence)
                else:
                    antecedents = _of_pronoun(word, earlier)
                if antecedents:
                    sentence.mentions = [m for m in sentence.mentions if not m.covers(word.i)]
                    sentence.mentions += [
                        Mention(m.entity, Node(word.i, word.i)) for m in antecedents
                    ]


def _of_noun(
    noun: Token, earlier: list[Mention], own: list[Mention], sentence: Sentence
) -> list[Mention]:
    """The one entity of the noun's sort, or the one list of them."""
    determiner = next((child.lower_ for child in noun.lefts if child.dep_ == "det"), None)
    bare = noun.n_lefts == 1 and not any(c.dep_ in ("prep", "acl", "relcl") for c in noun.rights)
    definite = determiner == "the" and bare and noun.lower_ in _DEFINITE
    if (
        not (definite or determiner in ("this", "these", "both"))
        or noun.dep_ in ("compound", "nmod", "attr", "appos")
        or any(child.dep_ == "appos" for child in noun.children)
        or any(m.node.last >= noun.i - 1 and m.node.first < noun.i for m in own)
    ):
        return []
    fitting = [m for m in earlier if m.type in _SORTS[noun.lower_]]
    latest = [*{m.entity.concept.id: m for m in fitting}.values()]
    is_plural = determiner in ("these", "both") or _is_plural(noun)
    if len(latest) == 1:
        return latest if _is_plural(sentence.head(latest[0].node)) == is_plural else []
    if not latest or not is_plural:
        return []
    last = sentence.head(fitting[-1].node)
    listed = [m for m in latest if sentence.head(m.node) in (last, *last.conjuncts)]
    whole = len(listed) == 1 + len(last.conjuncts) > 1
    return listed if whole and (determiner != "both" or len(listed) == 2) else []


def _of_pronoun(pronoun: Token, earlier: list[Mention]) -> list[Mention]:
    """The subject of the clause before, or the A of "A and its receptor"."""
    if pronoun.lower_ == "its" and pronoun.head.dep_ == "conj":
        antecedent: Token | None = pronoun.head.head
    elif pronoun.lower_ == "its" or (pronoun.dep_ in _SUBJECTS and not _is_empty(pronoun)):
        start = earlier[0].node.first if earlier else pronoun.i
        subjects = [word for word in pronoun.doc[start : pronoun.i] if word.dep_ in _SUBJECTS]
        antecedent = next((w for w in subjects[::-1] if w.tag_ not in ("WDT", "WP")), None)
    else:
        return []
    if antecedent is None or (antecedent.conjuncts and pronoun.head.dep_ != "conj"):
        return []
    named = [m for m in earlier if m.covers(antecedent.i) and m.type != "population"]
    return named if _is_plural(antecedent) == (pronoun.lower_ == "they") else []


def _is_empty(pronoun: Token) -> bool:
    """Whether it is the "it" of "it is known that" or "it is hard to tell"."""
    verb = pronoun.head
    described = [child for child in verb.children if child.dep_ in ("acomp", "attr")]
    below = {child.dep_ for word in (verb, *described) for child in word.children}
    return "ccomp" in below or (bool(described) and bool(below & {"xcomp", "advcl", "csubj"}))


def _is_plural(word: Token) -> bool:
    return word.tag_ in ("NNS", "NNPS")
