"""The shipped vocabulary, and any that are laid over it, as one."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

import marisa_trie

from kg.records import Concept
from kg.vocabulary.layer import Layer, Sense
from kg.vocabulary.names import key, uninverted

WORDS, VERSION = "words.marisa", "VERSION"


class Lexicon:
    def __init__(self, base: Layer, added: Sequence[Layer] = ()) -> None:
        """Each added layer was compiled over those before it, whose concepts it may revise."""
        self.base, self.added = base, tuple(added)
        version = (base.folder / VERSION).read_text("utf-8").strip()
        self.version = "+".join((version, *(layer.folder.name for layer in added)))
        self._words = marisa_trie.Trie().load(str(base.folder / WORDS))
        self._top_down = (*reversed(added), base)
        self._by_precedence = (
            *(layer for layer in reversed(added) if layer.leads),
            base,
            *(layer for layer in added if not layer.leads),
        )
        self._concept = lru_cache(maxsize=1 << 13)(self._find)
        self._senses = lru_cache(maxsize=1 << 14)(self._read_senses)

    def __iter__(self) -> Iterator[Concept]:
        """The shipped concepts, as they were shipped."""
        return iter(self.base)

    def concept(self, curie: str) -> Concept | None:
        """The concept with this id or xref, in any letter case."""
        return self._concept(curie)

    def lookup(self, name: str) -> tuple[Sense, ...]:
        """What a name can mean, best first."""
        senses = self._senses(key(name)) or self._senses(key(uninverted(name)))
        return tuple(sorted(senses, key=partial(_misfit, name)))

    def ancestors(self, curie: str) -> set[str]:
        found: set[str] = set()
        waiting = [curie]
        while waiting:
            if concept := self.concept(waiting.pop()):
                waiting.extend(set(concept.parents) - found)
                found.update(concept.parents)
        return found

    def keys_starting(self, text: str) -> list[str]:
        """The keys of all names with which `text`, itself a key, begins."""
        keys: list[str] = self.base.names.prefixes(text)
        for layer in self.added:
            keys += [name for name in layer.names.prefixes(text) if name not in keys]
        return keys

    def is_word(self, text: str) -> bool:
        """Whether the text, in lower case, is a word of everyday English."""
        return text.lower() in self._words

    def _find(self, curie: str) -> Concept | None:
        for layer in self._top_down:
            if concept := layer.concept(curie):
                return concept
        return None

    def _read_senses(self, name_key: str) -> tuple[Sense, ...]:
        if not self.added:
            return tuple(self.base.senses(name_key))
        senses: dict[str, Sense] = {}
        for layer in self._by_precedence:
            listed = list(layer.senses(name_key))
            labelled = [sense for sense in listed if sense.preferred] or listed
            for sense in listed:
                # A published name that several concepts share is no sure sign of any.
                if layer.vocabulary and not layer.leads and labelled != [sense]:
                    sense = sense._replace(doubtful=True)
                revised = self.concept(sense.concept) or sense
                senses.setdefault(sense.concept, sense._replace(type=revised.type))
        return tuple(senses.values())


@cache
def default_lexicon() -> Lexicon:
    """The lexicon that ships with litbridge."""
    return Lexicon(Layer(Path(__file__).with_name("data")))


def _misfit(name: str, sense: Sense) -> tuple[bool, bool]:
    """Letter case orders the senses of a short name, such as "CAT" and "cat"."""
    other_case = len(name) < 6 and name.isupper() != sense.name.isupper()
    return sense.doubtful, other_case and name.isalpha()
