"""A concept as a PubMed query: its MeSH heading, or any of its names in a title or abstract."""

import re
from collections.abc import Iterator

from kg.errors import LitbridgeError
from kg.records import Concept
from kg.vocabulary import Lexicon
from kg.vocabulary.names import is_symbol, uninverted

_MOST_NAMES = 15
_WORD = re.compile(r"\w+(?:['-]\w+)*")
_EPONYMOUS = re.compile(r"(?<=[^s])(?= (disease|syndrome|phenomenon|palsy|sarcoma|lymphoma)$)")


def concept_named(term: str, lexicon: Lexicon) -> Concept:
    """What a name or id stands for. One that no vocabulary has is searched for as it is written."""
    senses = [sense for sense in lexicon.lookup(term) if not sense.doubtful]
    known = lexicon.concept(term.strip()) or (
        lexicon.concept(senses[0].concept) if senses else None
    )
    return known or Concept(term.strip(), term.strip(), "")


def query_for(concept: Concept, lexicon: Lexicon) -> str:
    names = [name for name in concept.synonyms if _is_clear(name, concept, lexicon)]
    # PubMed ignores letter case, so the gene REST would find every paper with the word.
    if not (names and is_symbol(concept.name) and lexicon.is_word(concept.name)):
        names.insert(0, concept.name)
    phrases = (phrase for name in names[:_MOST_NAMES] for phrase in _spellings(name))
    parts = [f'"{phrase}"[tiab]' for phrase in dict.fromkeys(phrases)]
    if not parts:
        raise LitbridgeError(f"The term {concept.name!r} has no word to search for.")
    if field := {"MESH:D": "mh", "MESH:C": "nm"}.get(concept.id[:6]):
        heading = re.sub(r'["*]', "", concept.name.lower())
        parts.insert(0, f'"{heading}"[{field}]')
    return " OR ".join(parts)


def _is_clear(name: str, concept: Concept, lexicon: Lexicon) -> bool:
    """Whether a synonym means this concept, even out of context and in any letter case."""
    if is_symbol(name) and (lexicon.is_word(name) or (name.isalpha() and len(name) < 5)):
        return False
    senses = lexicon.lookup(name)
    return not senses or (senses[0].concept == concept.id and not senses[0].doubtful)


def _spellings(name: str) -> Iterator[str]:
    """The lexicon keeps one spelling of a name, and PubMed matches a phrase only as it is given."""
    if not (phrase := _words(uninverted(name))):
        return
    yield phrase
    if _EPONYMOUS.search(phrase):
        yield _EPONYMOUS.sub("'s", phrase)
    elif not is_symbol(name) and re.search(r"[a-z]{2}[^\W\dsiuy]s?$", phrase):
        yield phrase[:-1] if phrase.endswith("s") else f"{phrase}s"


def _words(name: str) -> str:
    """Without the quotes, brackets and stars that PubMed would take for syntax."""
    return " ".join(_WORD.findall(name.lower().replace("’", "'")))
