"""From a name and its kind to a concept of the lexicon. Nothing here matches approximately."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files

from extract.entities.mentions import kind_of
from kg.records import Concept
from kg.vocabulary import Lexicon, Sense
from kg.vocabulary.names import is_symbol, key

NAME_COUNTS = "name_counts.tsv"
_LONGEST_NAME = 150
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

_COURSE = (
    "acute|advanced|bilateral|chronic|early|experimental|familial|fatal|hereditary|human|idiopathic"
    "|inherited|metastatic|mild|moderate|persistent|primary|progressive|recurrent|refractory"
    "|severe|sporadic|symptomatic|transient|unilateral"
)
# Ways to say the same thing in other words. Each applies to what the one before it left.
_REWORDINGS = {
    kind: [(re.compile(pattern), replacement) for pattern, replacement in rules]
    for kind, rules in {
        "gene": (
            (r"(?i)[ -](?:genes?|proteins?|mRNAs?|cDNAs?|promoters?|transcripts?|enzymes?)$", ""),
            (r"(?i)^(?:(?:recombinant|human|mouse|murine|rat|bovine|porcine|serum|plasma) )+", ""),
            (r"^(?:phospho-|p-|hsa-|mmu-|rno-|(?:rh|[hmrp])(?=[A-Z]\w\w))", ""),
            (r"(?i)^(?:miR|microRNA|miRNA)-?(\d+[a-z]?)(?:-[35]p)?$", r"MIR\1"),
            (r"(?i)\btype[ -](?=[\dIV])", ""),
        ),
        "disease": (
            (r"(?i)^.+[ -](?:induced|associated|related) ", ""),
            (rf"(?i)^(?:(?:{_COURSE}) )+", ""),
            (r"(?i) (?:attacks?|episodes?|symptoms?)$", ""),
        ),
        "chemical": (
            (r"(?i)^sodium | (?:(?:di)?hydrochloride|HCl|sodium|mesylate|maleate|sulfate)$", ""),
            (r"(?<=\w{3})ates?$", "ic acid"),
        ),
        "cell": (
            (r"(?i)^(?:(?:cultured|primary|human|mouse|murine|rat) )+", ""),
            (r" lines?$", ""),
        ),
    }.items()
}
_ELEMENTS = dict(
    map(
        str.split,
        "Ag silver, Al aluminum, Ba barium, Ca calcium, Cd cadmium, Cl chloride, Co cobalt, "
        "Cr chromium, Cu copper, Fe iron, Gd gadolinium, Hg mercury, K potassium, Li lithium, "
        "Mg magnesium, Mn manganese, Na sodium, Ni nickel, Pb lead, Pt platinum, Se selenium, "
        "Sr strontium, Zn zinc".split(", "),
    )
)
_SYNONYMS = [
    words.split()
    for words in (
        "tumor cancer neoplasm",
        "disease disorder",
        "hemorrhage bleeding",
        "injury damage",
        "renal kidney",
        "hepatic liver",
        "pulmonary lung",
        "cardiac heart",
        "gastric stomach",
        "cerebral brain",
        "cutaneous skin",
        "ocular eye",
        "colonic colon",
    )
]


class Linker:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._counted: dict[str, list[str]] = defaultdict(list)
        for line in (files(__package__) / NAME_COUNTS).read_text("utf-8").splitlines():
            name, concept, _ = line.split("\t")
            self._counted[name].append(concept)
        self.candidates = lru_cache(maxsize=1 << 14)(self._candidates)

    def link(self, name: str, kind: str) -> Concept | None:
        return next(iter(self.candidates(name, kind)), None)

    def rank(self, name: str, senses: Sequence[Sense]) -> list[Concept]:
        """The senses' concepts: first those that the corpora mean by the name, most often first."""
        counted = self._counted.get(key(name), [])
        ids = dict.fromkeys(sense.concept for sense in senses)
        concepts = self._concepts([*(curie for curie in counted if curie in ids), *ids])
        return list(dict.fromkeys(self._in_mesh(concept, [*counted, *ids]) for concept in concepts))

    def _candidates(self, name: str, kind: str) -> tuple[Concept, ...]:
        """What a name of this kind can mean, best first."""
        if len(name) > _LONGEST_NAME:
            return ()
        for wording in _wordings(name, kind):
            if found := self._named(wording, kind):
                return tuple(found)
        return ()

    def _named(self, name: str, kind: str) -> list[Concept]:
        senses = self.lexicon.lookup(name)
        listed = self.rank(name, senses)
        counted = self._concepts(self._counted.get(key(name), []))
        # Many unrelated proteins are named by their weight: "p24".
        if _WEIGHT.fullmatch(name):
            listed = [concept for concept in listed if concept in counted]
        # An acronym that one kind lacks is far more often unlisted than of another kind.
        neighbours = () if is_symbol(name) or len(name) < 5 else _NEIGHBOURS.get(kind, ())
        for accepted in (kind, *neighbours):
            for concepts in (listed, counted):
                if found := [c for c in concepts if kind_of(c.type) == accepted]:
                    return found
        return []

    def _in_mesh(self, concept: Concept, rivals: list[str]) -> Concept:
        """MeSH files "breast cancer" under Breast Neoplasms, and text must meet headings there."""
        if concept.id.startswith(("MONDO:", "DOID:", "HP:", "CHEBI:")):
            for other in self._concepts([*rivals, *self._counted.get(key(concept.name), ())]):
                if other.id.startswith("MESH:") and kind_of(other.type) == kind_of(concept.type):
                    return other
        return concept

    def _concepts(self, ids: Sequence[str]) -> list[Concept]:
        return list(filter(None, map(self.lexicon.concept, ids)))


def _wordings(name: str, kind: str) -> Iterator[str]:
    if kind == "chemical":
        name = _ELEMENTS.get(name.rstrip("()23+-"), name)
    # MeSH has "Genes, p53" beside the gene, and the gene is meant.
    yield name.removesuffix(" gene") if is_symbol(name.removesuffix(" gene")) else name
    for pattern, replacement in _REWORDINGS.get(kind, ()):
        name, changes = pattern.subn(replacement, name)
        # The rest of "M protein" or "spike protein" is some other gene's alias.
        if changes and len(name) > 2 and not (kind == "gene" and name.islower() and name.isalpha()):
            yield name
    if kind == "disease":
        words = name.lower().split()
        for place, word in enumerate(map(key, words)):
            for others in (others for others in _SYNONYMS if word in others):
                yield from (" ".join([*words[:place], o, *words[place + 1 :]]) for o in others)
