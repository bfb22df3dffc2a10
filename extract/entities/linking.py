"""From a name and its kind to a concept of the lexicon. Nothing here matches approximately."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from extract.dictionary import is_added
from extract.entities.mentions import ANATOMY, is_adjective, kind_of
from extract.entities.vagueness import is_vague
from extract.entities.wordings import LETTERED_PROTEINS, stems, wordings
from kg.records import Concept
from kg.vocabulary import Lexicon, Sense
from kg.vocabulary.names import fold, is_symbol, key

_LONGEST_NAME = 150
# Many unrelated proteins are named by their weight, as "p24" is.
_WEIGHT = re.compile(r"g?[pP]\d+")

# Kinds that the encoder and the vocabularies divide differently: insulin, inflammation, skin.
_NEIGHBOURS = {
    "gene": ("chemical", "cellular_component"),
    "chemical": ("gene",),
    "disease": ("biological_process",),
    "species": ("population",),
    "biological_process": ("molecular_function", "disease"),
    "molecular_function": ("biological_process",),
    "tissue": ("body_part",),
    "body_part": ("tissue",),
}


class Meanings(NamedTuple):
    """What a name can mean, best first, and whether the name alone is enough to say so."""

    concepts: tuple[Concept, ...] = ()
    is_clear: bool = False


class Linker:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        # By a name's key, what annotated corpora mean by it, most often first.
        self._counted: dict[str, list[str]] = defaultdict(list)
        for line in (files(__package__) / "name_counts.tsv").read_text("utf-8").splitlines():
            name, concept, _ = line.split("\t")
            self._counted[name].append(concept)
        self.meanings = lru_cache(maxsize=1 << 14)(self._meanings)
        self.likeliest = lru_cache(maxsize=1 << 14)(self._likeliest)
        self.is_vague = lru_cache(maxsize=1 << 14)(lambda name: is_vague(name, lexicon))

    def link(self, name: str, kind: str) -> Concept | None:
        concepts, is_clear = self.meanings(name, kind)
        return concepts[0] if is_clear else None

    def _likeliest(self, name: str, senses: Sequence[Sense]) -> Concept | None:
        """The best of a dictionary match's senses, whatever its kind."""
        if name.lower() in LETTERED_PROTEINS and not is_added(senses):
            return self.link(name, "gene")
        concepts = self._ranked(name, [sense for sense in senses if _can_mean(name, sense)])
        if not concepts or (len(name) < 3 and is_symbol(name) and not is_added(senses)):
            return None
        return concepts[0] if self._is_clear(name, concepts[0], senses) else None

    def _meanings(self, name: str, kind: str) -> Meanings:
        for wording in wordings(name, kind) if len(name) <= _LONGEST_NAME else ():
            senses = tuple(s for s in self.lexicon.lookup(wording) if _can_mean(wording, s))
            kinds = _kinds(name, senses, kind) if wording == name else [kind]
            if concepts := self._of_kind(wording, senses, kinds):
                # A "gluten-related disorder" is more than a "disorder".
                if wording != name and self.is_vague(wording):
                    break
                return Meanings(tuple(concepts), self._is_clear(wording, concepts[0], senses))
        return Meanings()

    def _of_kind(self, name: str, senses: Sequence[Sense], kinds: list[str]) -> list[Concept]:
        listed = self._ranked(name, senses)
        counted = self._concepts(self._counted.get(key(name), ()))
        # A corpus of diseases alone had to file "platelet aggregation" under some disorder.
        if "biological_process" in kinds and any(
            sense.preferred and sense.type == "biological_process" for sense in senses
        ):
            counted = []
        for accepted in kinds:
            for concepts in (listed, counted):
                if found := [concept for concept in concepts if kind_of(concept.type) == accepted]:
                    return found
        return []

    def _ranked(self, name: str, senses: Sequence[Sense]) -> list[Concept]:
        if is_added(senses):
            return self._concepts([senses[0].concept])
        counted = self._counted.get(key(name), [])
        ids = dict.fromkeys(sense.concept for sense in senses)
        # Corpora may also choose a heading in the same words: Depressive Disorder for "depression".
        usual = [c for c in self._concepts(counted) if c.id in ids or stems(c.name) == stems(name)]
        # Corpora had no ids for families, so they gave "MEK" to a gene that has it as an alias.
        if any(sense.preferred and sense.concept.startswith("FPLX:") for sense in senses):
            usual = [c for c in usual if c.id not in {s.concept for s in senses if s.doubtful}]
        concepts = [*usual, *self._concepts(ids)] if ids else []
        # "Amphetamine" is a drug and "amphetamines" its class, though both have one key.
        if concepts and key(concepts[0].name) == key(name) and not is_symbol(name):
            kind = kind_of(concepts[0].type)
            concepts.sort(key=lambda c: (c.name.lower(), kind_of(c.type)) != (name.lower(), kind))
        return list(dict.fromkeys(self._in_mesh(concept, [*counted, *ids]) for concept in concepts))

    def _in_mesh(self, concept: Concept, rivals: list[str]) -> Concept:
        """Where another vocabulary has a twin of a MeSH concept, text must still meet headings."""
        if concept.id.startswith(("MONDO:", "DOID:", "HP:", "CHEBI:", "CL:", "GO:", "UBERON:")):
            for other in self._concepts([*rivals, *self._counted.get(key(concept.name), ())]):
                if other.id.startswith("MESH:") and kind_of(other.type) == kind_of(concept.type):
                    return other
        return concept

    def _is_clear(self, name: str, concept: Concept, senses: Sequence[Sense]) -> bool:
        """Full words are. An alias that is a symbol may be one that nobody uses: "LH" of PLOD1."""
        if is_added(senses):
            return True
        name_key = key(name)
        if name_key == key(concept.name) or concept.id in self._counted.get(name_key, ()):
            return len(name_key) > 1
        sense = next((sense for sense in senses if sense.concept == concept.id), None)
        listed = sense.name if sense else name
        # A doubtful phrase is a looser synonym: "cytoplasmic inclusions" are not just Lewy bodies.
        if sense and sense.doubtful and " " in listed:
            return False
        if not is_symbol(listed):
            return len(name_key) > (4 if name.isupper() else 2)
        if _WEIGHT.fullmatch(name) or (not is_symbol(name) and self._is_everyday(name)):
            return False
        if len(name_key) != 3:
            return len(name_key) > 3
        # Of three characters, only a descriptor's or a family's acronym is widely known.
        rivals = {s.concept for s in senses if kind_of(s.type) == kind_of(concept.type)}
        is_alone = concept.type == "gene" or (name.startswith(listed) and len(rivals) == 1)
        return is_alone and concept.id.startswith(("MESH:D", "FPLX:"))

    def _is_everyday(self, name: str) -> bool:
        """Whether the name is in plain words, as "beta 2" is, however like a symbol it folds."""
        words = re.findall("[A-Za-z]{2,}", name)
        return all(self.lexicon.is_word(word) and not word.isupper() for word in words)

    def _concepts(self, ids: Iterable[str]) -> list[Concept]:
        return list(filter(None, map(self.lexicon.concept, ids)))


def _can_mean(name: str, sense: Sense) -> bool:
    """The name "Fe-S" is not FES, and an adjective is no doubtful alias."""
    # A user's symbol beats every other sense, but not for the word that it happens to spell.
    if sense.vocabulary and sense.name.isupper() and name.isalpha() and name.islower():
        return not is_symbol(sense.name)
    if sense.name.isalpha() and len(sense.name) < 5:
        return " " not in fold(name) or fold(name) == fold(sense.name)
    return not (sense.doubtful and is_adjective(name))


def _kinds(name: str, senses: Sequence[Sense], kind: str) -> list[str]:
    """The kinds that a name tagged as `kind` may turn out to have, likeliest first."""
    if is_added(senses):
        return [kind_of(senses[0].type)]
    # A virus is not its disease, though text and synonym lists often mix them up.
    if kind == "disease" and senses and senses[0].type == "species":
        return ["species"]
    # An acronym that one kind lacks is far more often unlisted than of another kind.
    is_acronym = is_symbol(name) or (len(name) < 5 and kind not in ANATOMY)
    return [kind, *(() if is_acronym else _NEIGHBOURS.get(kind, ()))]
