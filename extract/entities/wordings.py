"""Other words for the same thing, for names that no vocabulary lists as they are written."""

import re
from collections.abc import Iterator

from kg.vocabulary.names import fold, is_symbol, key

_COURSE = (
    "acute|advanced|bilateral|chronic|early|experimental|familial|fatal|hereditary|human|idiopathic"
    "|inherited|metastatic|mild|moderate|persistent|primary|progressive|recurrent|refractory"
    "|severe|sporadic|symptomatic|transient|unilateral"
)
# Each rule applies to what the one before it left.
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
            (r"(?i) (?:attacks?|episodes?|symptoms?|disease|infection)$", ""),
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


def wordings(name: str, kind: str) -> Iterator[str]:
    """The name, then each plainer way to put it."""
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


def stems(name: str) -> set[str]:
    """How its words begin, by which two wordings of one name can be compared."""
    return {word[:5] for word in fold(name).split()} - {"disea", "disor"}
